#include "base/names.h"

/* A name whose key is taken by another has the next key that is free. */
static uint32_t probe(const struct tp_names *names, struct tp_text name, uint64_t *key)
{
    for (*key = tp_hash(name.bytes, name.size);; ++*key) {
        const uint32_t number = tp_table_get(&names->places, *key);
        if (number == TP_ABSENT ||
            (strncmp(names->list.items[number], name.bytes, name.size) == 0 &&
             !names->list.items[number][name.size]))
            return number;
    }
}

uint32_t tp_names_find(const struct tp_names *names, struct tp_text name)
{
    uint64_t key;
    return probe(names, name, &key);
}

bool tp_names_add(struct tp_names *names, struct tp_text name, uint32_t *number,
                  struct tp_error *err)
{
    uint64_t key;
    if ((*number = probe(names, name, &key)) != TP_ABSENT)
        return true;
    *number = (uint32_t)names->list.count;
    char **copy = tp_list_add(&names->list, err);
    return copy && (*copy = tp_copy_text(name.bytes, name.size, err)) &&
           tp_table_put(&names->places, key, *number, err);
}

bool tp_names_add_all(struct tp_names *names, const struct tp_names *others, struct tp_error *err)
{
    for (size_t i = 0; i < others->list.count; i++)
        if (!tp_names_add(names, tp_text_of(others->list.items[i]), &(uint32_t){ 0 }, err))
            return false;
    return true;
}

void tp_names_release(struct tp_names *names)
{
    for (size_t i = 0; i < names->list.count; i++)
        free(names->list.items[i]);
    free(names->list.items);
    tp_table_release(&names->places);
    *names = (struct tp_names){ 0 };
}
