/* Preloaded into a tool, makes one thing go wrong. $MISHAP is one of these, and then a count:
 *   memory N   the Nth allocation fails
 *   disk N     from the Nth call that stores a file, the disk is full
 *   kill N     at that call, the process is killed
 * When it strikes it makes the file "struck", so a test knows when it has counted far enough. */
#include <dlfcn.h>
#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <stdatomic.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

/* The function that this one stands in for. */
#define REAL(name) (__extension__(__typeof__(&(name))) dlsym(RTLD_NEXT, #name))

static const char *mishap = "";
static atomic_long countdown;

__attribute__((constructor)) static void arm(void)
{
    const char *order = getenv("MISHAP");
    if (order) {
        countdown = strtol(order + strcspn(order, " "), NULL, 10);
        mishap = order;
    }
}

static bool strikes(const char *kind, bool lasts, int cause)
{
    if (strncmp(mishap, kind, strlen(kind)) != 0)
        return false;
    const long left = --countdown;
    if (left > 0 || (left < 0 && !lasts))
        return false;
    close(creat("struck", 0600));
    errno = cause;
    return true;
}

static bool lacks_memory(void)
{
    return strikes("memory", false, ENOMEM);
}

static bool cannot_store(void)
{
    if (strikes("kill", false, 0))
        raise(SIGKILL);
    return strikes("disk", true, ENOSPC);
}

/* NOLINTBEGIN(readability-inconsistent-declaration-parameter-name) */
void *malloc(size_t size)
{
    return lacks_memory() ? NULL : REAL(malloc)(size);
}

void *calloc(size_t count, size_t size)
{
    return lacks_memory() ? NULL : REAL(calloc)(count, size);
}

void *realloc(void *block, size_t size)
{
    return lacks_memory() ? NULL : REAL(realloc)(block, size);
}

/* Only a little goes at once, so that there are many places to stop. */
ssize_t write(int descriptor, const void *bytes, size_t size)
{
    if (descriptor <= STDERR_FILENO || mishap[0] == 'm')
        return REAL(write)(descriptor, bytes, size);
    return cannot_store() ? -1 : REAL(write)(descriptor, bytes, size / 2 + size % 2);
}

int fdatasync(int descriptor)
{
    return cannot_store() ? -1 : REAL(fdatasync)(descriptor);
}

int rename(const char *from, const char *to)
{
    return cannot_store() ? -1 : REAL(rename)(from, to);
}
/* NOLINTEND(readability-inconsistent-declaration-parameter-name) */
