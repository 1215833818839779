/* Whether the process is confined, and the places that it may then read. */
#include "base/confine.h"

#include "base/memory.h"

#include <stdlib.h>
#include <string.h>

static struct {
    bool started;
    char **allowed; /* real paths, with no links in them */
    size_t count;
} confinement;

void confine_start(void)
{
    confinement.started = true;
}

bool confined(void)
{
    return confinement.started;
}

void confine_allow(const char *path)
{
    char *real = realpath(path, NULL);
    if (real) {
        confinement.allowed = xrealloc(confinement.allowed, confinement.count + 1, sizeof real);
        confinement.allowed[confinement.count++] = real;
    }
}

/* Whether `path` is `place`, or lies in the folder `place`. Both are real paths. */
static bool lies_in(const char *path, const char *place)
{
    const size_t length = strlen(place);
    return strncmp(path, place, length) == 0 &&
           (path[length] == '\0' || path[length] == '/' || place[length - 1] == '/');
}

/* The message leaves out the path. A pattern such as *.csv may have given it, and a sheet can read
 * its own errors. */
bool confine_check_read(const char *path, struct error *err)
{
    if (!confinement.started) {
        return true;
    }
    char *real = realpath(path, NULL);
    bool allowed = false;
    for (size_t i = 0; real && !allowed && i < confinement.count; i++) {
        allowed = lies_in(real, confinement.allowed[i]);
    }
    free(real);
    if (allowed) {
        return true;
    }
    return error_set(err, "a sheet that is being graded reads only the bundled data, and the files "
                          "that the teacher names in files=");
}

bool confine_check(const char *deed, struct error *err)
{
    if (confinement.started) {
        return error_set(err, "a sheet that is being graded cannot %s", deed);
    }
    return true;
}
