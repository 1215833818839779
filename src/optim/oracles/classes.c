/* The list of the types of class, and the option that several of them share. */
#include "optim/oracles/classes.h"

#include "base/memory.h"

#include <string.h>

#define OPTION(name)

const struct class_type *const class_types[] = {
#define CLASS(name) &class_##name,
#include "optim/oracles/classes.def"
#undef CLASS
    NULL,
};

enum { BUILT_IN = COUNT_OF(class_types) - 1 };

const char *class_names[BUILT_IN + MOST_OWN_CLASSES + 1] = {
#define CLASS(name) #name,
#include "optim/oracles/classes.def"
#undef CLASS
    NULL,
};

#undef OPTION

const struct option_spec *const class_own_options[] = {
#include "optim/oracles/class_options.def"
    NULL,
};

const struct option_spec class_option_feature = {
    .name = "feature",
    .type = OPTION_COUNT,
    .min = 1,
    .max = MAX_FEATURES,
    .number = 1,
    .help = "the feature that a threshold, an interval or a union reads, counted from 1",
};

static struct referent_finder *own_classes;

size_t classes_built_in(void)
{
    return BUILT_IN;
}

const struct class_type *class_built_in(const char *name)
{
    for (size_t i = 0; i < BUILT_IN; i++) {
        if (strcmp(class_names[i], name) == 0) {
            return class_types[i];
        }
    }
    return NULL;
}

struct referent class_look_up(const char *name)
{
    const struct class_type *type = class_built_in(name);
    if (type) {
        return (struct referent){.class = type};
    }
    return own_classes->find(own_classes, name);
}

void classes_offer(struct referent_finder *finder, const char *const *names, size_t count)
{
    own_classes = finder;
    for (size_t i = 0; i < MOST_OWN_CLASSES; i++) {
        class_names[BUILT_IN + i] = i < count ? names[i] : NULL;
    }
}

bool class_read_feature(struct hypothesis_class *class, struct error *err)
{
    const size_t feature = settings_count(class->settings, &class_option_feature);
    if (feature > class->d) {
        return error_blame(err, "feature", "there is no feature %zu: the data has %zu", feature,
                           class->d);
    }
    class->feature = feature - 1;
    return true;
}

size_t class_vc(const struct hypothesis_class *class)
{
    return class->type->vc(class);
}

void class_describe(const struct hypothesis_class *class, struct text *out)
{
    class->type->describe(class, out);
}
