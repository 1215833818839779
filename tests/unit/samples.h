/* For statistical tests: running moments, small generated data sets, and reference tables. */
#ifndef NLDP_TESTS_SAMPLES_H
#define NLDP_TESTS_SAMPLES_H

#include "check.h"

#include "data/generate.h"

#include <stdio.h>

/* Statistical checks allow five standard errors, which a right sampler passes but for 6e-7. */
#define STANDARD_ERRORS 5

struct tally {
    double count, sum, squares;
};

static inline void tally_add(struct tally *tally, double value)
{
    tally->count++;
    tally->sum += value;
    tally->squares += value * value;
}

static inline double tally_mean(const struct tally *tally)
{
    return tally->sum / tally->count;
}

static inline double tally_standard_error(const struct tally *tally)
{
    const double mean = tally_mean(tally);
    return sqrt(fmax(0, tally->squares / tally->count - mean * mean) / tally->count);
}

#define assert_mean(tally, expected)                                                               \
    assert_near(tally_mean(&(tally)), expected,                                                    \
                STANDARD_ERRORS *tally_standard_error(&(tally)) + 1e-9)

/* Settings from text such as "d=3 where=sector". */
static inline struct settings settings_from(const struct option_spec *const *table,
                                            const char *text)
{
    struct settings settings = {0};
    struct error err = {0};
    char key[32];
    char value[32];
    for (int used = 0; sscanf(text, " %31[^=]=%31s%n", key, value, &used) == 2; text += used) {
        const struct option_spec *spec = option_find(table, key);
        require(spec, "no option %s", key);
        assert_ok(spec->type == OPTION_CHOICE
                      ? settings_put_word(&settings, spec, value, &err)
                      : settings_put_number(&settings, spec, strtod(value, NULL), &err),
                  err);
    }
    return settings;
}

static inline struct dataset *sample_data(const char *kind, const char *options)
{
    struct error err = {0};
    const struct generator *generator = generator_find(kind, &err);
    assert_ok(generator, err);
    struct settings settings = settings_from(generator->options, options);
    const struct random_key key = random_key_from_seed(1);
    struct dataset *data = generate(generator, &settings, &key, NULL, &err);
    assert_ok(data, err);
    settings_free(&settings);
    return data;
}

/* A table in tests/reference, past its header. */
static inline FILE *open_reference(const char *name)
{
    char line[4096];
    const char *source = getenv("NLDP_SOURCE");
    snprintf(line, sizeof line, "%s/tests/reference/%s", source ? source : ".", name);
    FILE *file = fopen(line, "r");
    require(file && fgets(line, sizeof line, file), "cannot read the reference table %s", name);
    return file;
}

#endif
