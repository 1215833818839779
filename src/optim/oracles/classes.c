/* The list of the types of class, and the option that several of them share. */
#include "optim/oracles/classes.h"

#define OPTION(name)

const struct class_type *const class_types[] = {
#define CLASS(name) &class_##name,
#include "optim/oracles/classes.def"
#undef CLASS
    NULL,
};

const char *const class_names[] = {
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

bool class_type_takes(const struct class_type *type, const struct option_spec *option)
{
    return option_find(type->options, option->name) != NULL;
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
