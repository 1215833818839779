/* Drawing again, by whichever way the data set was made. */
#include "data/redraw.h"

#include "data/generate.h"
#include "data/origin.h"

struct dataset *dataset_redraw(const struct dataset *data, const struct settings *changes,
                               const struct random_key *key, struct error *err)
{
    if (data->origin) {
        return origin_split(data->origin, key, NULL, err);
    }
    struct settings settings = {0};
    settings_merge(&settings, &data->settings);
    settings_merge(&settings, changes);
    struct dataset *fresh = generate(data->generator, &settings, key, NULL, err);
    settings_free(&settings);
    return fresh;
}
