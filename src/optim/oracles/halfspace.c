/* The class of halfspaces through the origin, which has three oracles. In the plane, plane.c tries
 * every halfspace. In other dimensions, grid.c tries those with small integer weights. With
 * oracle=sgd, sgd.c searches all of them by a heuristic. */
#include "optim/oracles/halfspace.h"

const struct option_spec class_option_grid = {
    .name = "grid",
    .type = OPTION_COUNT,
    .min = 1,
    .max = 10000,
    .number = 3,
    .help = "the largest integer weight of a halfspace",
};

static const struct oracle_type *pick_oracle(const struct hypothesis_class *class)
{
    return class->d == 2 ? &oracle_plane : &oracle_grid;
}

static bool read_options(struct hypothesis_class *class, struct error *err)
{
    (void)err;
    class->grid = settings_count(class->settings, &class_option_grid);
    return true;
}

static size_t vc(const struct hypothesis_class *class)
{
    return class->d;
}

static void describe(const struct hypothesis_class *class, struct text *out)
{
    if (oracle_type_for(class) == &oracle_grid) {
        text_printf(out, "halfspaces with integer weights from -%zu to %zu", class->grid,
                    class->grid);
    } else {
        text_printf(out, "halfspaces in %zu dimension%s", class->d, plural(class->d));
    }
}

const struct class_type class_halfspace = {
    .name = "halfspace",
    .vc = vc,
    .describe = describe,
    .pick_oracle = pick_oracle,
    .heuristic = &oracle_sgd,
    .options = OPTION_TABLE(&class_option_grid),
    .read = read_options,
};
