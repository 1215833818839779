/* The list of outside solvers, which the command line fills before any script runs. */
#include "optim/oracles/solver.h"

#include "base/bundle.h"
#include "base/memory.h"
#include "base/text.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum { BUILT_IN_CHOICES = 2, MOST_SOLVERS = 32, LONGEST_NAME = 30 };

const char *solver_choices[BUILT_IN_CHOICES + MOST_SOLVERS + 1] = {"exact", "sgd"};

static struct solver solvers[MOST_SOLVERS];
static size_t solver_count;

static bool check_name(const char *name, struct error *err)
{
    static const char allowed[] = "0123456789_abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ";
    if (name[strspn(name, allowed)] || strspn(name, "0123456789") > 0 ||
        strlen(name) > LONGEST_NAME) {
        return error_set(err,
                         "--oracle: '%.60s' cannot be a solver's name, which has up to %d letters, "
                         "digits and '_', and does not start with a digit",
                         name, LONGEST_NAME);
    }
    for (size_t i = 0; solver_choices[i]; i++) {
        if (strcmp(solver_choices[i], name) == 0) {
            return error_set(err, "--oracle: oracle=%s has a meaning already; choose another name",
                             name);
        }
    }
    return true;
}

/* Returns what to start for `program`, which the caller frees. */
static char *locate(const char *program, struct error *err)
{
    if (strchr(program, '/')) {
        if (access(program, X_OK) == 0) {
            return xstrdup(program);
        }
        const int code = errno;
        error_set(err, "--oracle: cannot run '%.300s': %s", program, strerror(code));
        if (code == EACCES) {
            error_append(err, "; 'chmod +x' makes a file a program");
        } else if (strchr(program, ' ')) {
            error_append(err, "; a solver takes no arguments, so put the command in a script");
        }
        return NULL;
    }
    struct error unbundled;
    char *within = text_format("solvers/%s", program);
    char *bundled = bundle_path(within, &unbundled);
    free(within);
    return bundled ? bundled : xstrdup(program);
}

bool solver_define(const char *definition, struct error *err)
{
    const char *equals = strchr(definition, '=');
    if (!equals || equals == definition || !equals[1]) {
        return error_set(err, "--oracle takes NAME=PROGRAM, such as mip=./solver.py, not '%.60s'",
                         definition);
    }
    if (solver_count == MOST_SOLVERS) {
        return error_set(err, "--oracle can name at most %d solvers", MOST_SOLVERS);
    }
    char *name = xstrndup(definition, (size_t)(equals - definition));
    char *program = check_name(name, err) ? locate(equals + 1, err) : NULL;
    if (!program) {
        free(name);
        return false;
    }
    solver_choices[BUILT_IN_CHOICES + solver_count] = name;
    solvers[solver_count++] = (struct solver){name, program};
    return true;
}

const struct solver *solver_find(const char *name)
{
    for (size_t i = 0; name && i < solver_count; i++) {
        if (strcmp(solvers[i].name, name) == 0) {
            return &solvers[i];
        }
    }
    return NULL;
}
