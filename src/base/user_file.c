/* Where the user's own files are kept. */
#include "base/user_file.h"

#include "base/text.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

char *user_file(const char *variable, const char *fallback, const char *file)
{
    const char *folder = getenv(variable);
    const char *home = getenv("HOME");
    if (folder && folder[0] == '/') {
        return text_format("%s/nldp/%s", folder, file);
    }
    return home && *home ? text_format("%s/%s/nldp/%s", home, fallback, file) : NULL;
}

int user_file_make_folders(char *path)
{
    int failure = 0;
    for (char *slash = strchr(path + 1, '/'); slash; slash = strchr(slash + 1, '/')) {
        *slash = '\0';
        if (mkdir(path, S_IRWXU) != 0 && errno != EEXIST && failure == 0) {
            failure = errno;
        }
        *slash = '/';
    }
    return failure;
}
