/* Finding the lessons and the bundled data sets. */
#include "base/bundle.h"

#include "base/memory.h"
#include "base/text.h"

#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

static const char *program = "";

void bundle_set_program(const char *name)
{
    program = name ? name : "";
}

/* Returns the folder of the running program, which the caller frees, or NULL. A program name
 * without a slash is looked for along PATH, as the shell did. */
static char *program_folder(void)
{
    char *path = strchr(program, '/') ? realpath(program, NULL) : NULL;
    const char *rest = strchr(program, '/') ? NULL : getenv("PATH");
    while (rest && !path) {
        const int length = (int)strcspn(rest, ":");
        char *guess = text_format("%.*s%s%s", length, rest, length > 0 ? "/" : "", program);
        struct stat facts;
        if (stat(guess, &facts) == 0 && S_ISREG(facts.st_mode) && access(guess, X_OK) == 0) {
            path = realpath(guess, NULL);
        }
        free(guess);
        rest = rest[length] ? rest + length + 1 : NULL;
    }
    char *slash = path ? strrchr(path, '/') : NULL;
    if (slash) {
        *slash = '\0';
    }
    return path;
}

/* Returns the real path of `name` in the subfolder `within` of `folder`, which the caller frees, or
 * NULL if nothing is there. */
static char *existing_path(const char *folder, const char *within, const char *name)
{
    char *path = text_format("%s%s/%s", folder, within, name);
    char *resolved = realpath(path, NULL);
    free(path);
    return resolved;
}

char *bundle_path(const char *name, struct error *err)
{
    /* Three places are tried in turn: beside a program in its build folder, beside an installed
     * program (even one that was moved), and the folder that was given to configure. */
    static const char *const beside_program[] = {"/.nldp-share", "/../share/nldp"};
    char *folder = program_folder();
    char *path = NULL;
    for (size_t i = 0; folder && !path && i < COUNT_OF(beside_program); i++) {
        path = existing_path(folder, beside_program[i], name);
    }
    free(folder);
    if (!path) {
        path = existing_path(PKGDATADIR, "", name);
    }
    if (!path) {
        error_set(err, "cannot find '%s/%s', which comes with nldp; install nldp again", PKGDATADIR,
                  name);
    }
    return path;
}
