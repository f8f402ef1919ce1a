#include "base/memory.h"

#include <string.h>
#include <sys/mman.h>

enum { HUGE_PAGE = 2 << 20 };

static void advise_huge_pages(char *start, size_t size)
{
#ifdef MADV_HUGEPAGE
    madvise(start, size, MADV_HUGEPAGE);
#else
    (void)start, (void)size;
#endif
}

void tp_prefer_huge_pages(char *block, size_t size)
{
    const size_t lead = -(uintptr_t)block % HUGE_PAGE;
    if (size >= 2 * (size_t)HUGE_PAGE)
        advise_huge_pages(block + lead, (size - lead) / HUGE_PAGE * HUGE_PAGE);
}

void *tp_alloc(size_t count, size_t size, struct tp_error *err)
{
    void *block = calloc(count ? count : 1, size);
    if (block)
        tp_prefer_huge_pages(block, count * size);
    else
        tp_error_set(err, "out of memory");
    return block;
}

void *tp_alloc_to_fill(size_t count, size_t size, struct tp_error *err)
{
    if (count > SIZE_MAX / 2 / size || count * size < HUGE_PAGE / 2)
        return tp_alloc(count, size, err);
    const size_t whole = (count * size + HUGE_PAGE - 1) / HUGE_PAGE * HUGE_PAGE;
    void *block = aligned_alloc(HUGE_PAGE, whole);
    if (block)
        advise_huge_pages(block, whole);
    else
        tp_error_set(err, "out of memory");
    return block;
}

char *tp_copy_text(const char *text, size_t length, struct tp_error *err)
{
    char *copy = malloc(length + 1);
    if (!copy) {
        tp_error_set(err, "out of memory");
        return NULL;
    }
    memcpy(copy, text, length);
    copy[length] = '\0';
    return copy;
}

bool tp_set_text(char **slot, const char *text, struct tp_error *err)
{
    char *copy = text ? tp_copy_text(text, strlen(text), err) : NULL;
    if (text && !copy)
        return false;
    free(*slot);
    *slot = copy;
    return true;
}

bool tp_append_text(char **slot, const char *text, struct tp_error *err)
{
    const size_t used = *slot ? strlen(*slot) : 0, size = strlen(text) + 1;
    char *joined = realloc(*slot, used + size);
    if (!joined)
        return tp_fail_memory(err);
    memcpy(joined + used, text, size);
    *slot = joined;
    return true;
}

void *tp_list_extend(void *items_slot, size_t *count, size_t *capacity, size_t size,
                     struct tp_error *err)
{
    /* The slot holds some other type of pointer, so it is copied rather than cast. */
    char *items;
    memcpy(&items, items_slot, sizeof items);
    if (*count == *capacity) {
        const size_t wanted = *capacity ? *capacity * 2 : 2;
        items = reallocarray(items, wanted, size);
        if (!items) {
            tp_error_set(err, "out of memory");
            return NULL;
        }
        memcpy(items_slot, &items, sizeof items);
        *capacity = wanted;
    }
    return memset(items + (*count)++ * size, 0, size);
}
