/* Keeping and reading the options that a user gave. */
#include "base/settings.h"

#include "base/memory.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static void setting_free(struct setting *setting)
{
    for (size_t i = 0; setting->words && i < setting->count; i++) {
        free(setting->words[i]);
    }
    free(setting->words);
    free(setting->numbers);
}

/* Returns an entry that holds copies of `count` values. One of `numbers` and `words` is NULL. */
static struct setting setting_new(const struct option_spec *spec, size_t count,
                                  const double *numbers, const char *const *words)
{
    struct setting setting = {.spec = spec, .count = count};
    if (words) {
        setting.words = xcalloc(count, sizeof *setting.words);
        for (size_t i = 0; i < count; i++) {
            setting.words[i] = xstrdup(words[i]);
        }
    } else {
        setting.numbers = xcalloc(count, sizeof *setting.numbers);
        for (size_t i = 0; numbers && i < count; i++) {
            setting.numbers[i] = numbers[i];
        }
    }
    return setting;
}

/* Returns the position of the entry called `name`, or the number of entries if there is none. */
static size_t position(const struct settings *settings, const char *name)
{
    size_t i = 0;
    while (i < settings->count && strcmp(settings->entries[i].spec->name, name) != 0) {
        i++;
    }
    return i;
}

/* Takes over `setting`, in place of any entry of the same name. */
static void put(struct settings *settings, struct setting setting)
{
    const size_t i = position(settings, setting.spec->name);
    if (i < settings->count) {
        setting_free(&settings->entries[i]);
    } else {
        settings->entries = xrealloc(settings->entries, ++settings->count, sizeof setting);
    }
    settings->entries[i] = setting;
}

static bool check_not_empty(const struct option_spec *spec, size_t count, struct error *err)
{
    if (count == 0 && !spec->may_be_empty) {
        return error_blame(err, spec->name, "%s is an empty list", spec->name);
    }
    return true;
}

bool settings_put_numbers(struct settings *settings, const struct option_spec *spec,
                          const double *numbers, size_t count, struct error *err)
{
    struct setting setting = setting_new(spec, count, numbers, NULL);
    bool valid = check_not_empty(spec, count, err);
    for (size_t i = 0; valid && i < count; i++) {
        valid = option_check_number(spec, &setting.numbers[i], err);
    }
    if (valid) {
        put(settings, setting);
    } else {
        setting_free(&setting);
    }
    return valid;
}

bool settings_put_number(struct settings *settings, const struct option_spec *spec, double number,
                         struct error *err)
{
    return settings_put_numbers(settings, spec, &number, 1, err);
}

bool settings_put_matrix(struct settings *settings, const struct option_spec *spec,
                         const double *numbers, size_t count, size_t width, struct error *err)
{
    enum { MOST_NUMBERS = 1000000 }; /* every run has a copy */
    if (count > MOST_NUMBERS) {
        return error_blame(err, spec->name, "%s= has %s numbers, and the limit is %s", spec->name,
                           format_count(count).text, format_count(MOST_NUMBERS).text);
    }
    if (!settings_put_numbers(settings, spec, numbers, count, err)) {
        return false;
    }
    settings->entries[position(settings, spec->name)].width = width;
    return true;
}

struct numeral setting_shape(const struct setting *setting)
{
    struct numeral shape;
    snprintf(shape.text, sizeof shape.text, "%u×%u", (unsigned)(setting->count / setting->width),
             (unsigned)setting->width);
    return shape;
}

bool settings_put_words(struct settings *settings, const struct option_spec *spec,
                        const char *const *words, size_t count, struct error *err)
{
    if (!check_not_empty(spec, count, err)) {
        return false;
    }
    for (size_t i = 0; spec->type == OPTION_CHOICE && i < count; i++) {
        size_t index = 0;
        if (!option_check_choice(spec, words[i], &index, err)) {
            return false;
        }
    }
    struct setting setting = setting_new(spec, count, NULL, words);
    if (spec->look_up) {
        setting.referent = spec->look_up(words[0]);
    }
    put(settings, setting);
    return true;
}

void settings_put_referent(struct settings *settings, const struct option_spec *spec,
                           const char *word, struct referent referent)
{
    struct setting setting = setting_new(spec, 1, NULL, &word);
    setting.referent = referent;
    put(settings, setting);
}

struct referent settings_referent(const struct settings *settings, const struct option_spec *spec)
{
    const struct setting *setting = settings_find(settings, spec->name);
    return setting ? setting->referent : (struct referent){0};
}

bool settings_put_word(struct settings *settings, const struct option_spec *spec, const char *word,
                       struct error *err)
{
    return settings_put_words(settings, spec, &word, 1, err);
}

void settings_merge(struct settings *into, const struct settings *from)
{
    for (size_t i = 0; i < from->count; i++) {
        const struct setting *entry = &from->entries[i];
        struct setting copy = setting_new(entry->spec, entry->count, entry->numbers,
                                          (const char *const *)entry->words);
        copy.width = entry->width;
        copy.referent = entry->referent;
        put(into, copy);
    }
}

void settings_remove(struct settings *settings, const char *name)
{
    const size_t i = position(settings, name);
    if (i < settings->count) {
        setting_free(&settings->entries[i]);
        settings->count--;
        memmove(&settings->entries[i], &settings->entries[i + 1],
                (settings->count - i) * sizeof *settings->entries);
    }
}

void settings_free(struct settings *settings)
{
    for (size_t i = 0; i < settings->count; i++) {
        setting_free(&settings->entries[i]);
    }
    free(settings->entries);
    *settings = (struct settings){0};
}

const struct setting *settings_find(const struct settings *settings, const char *name)
{
    const size_t i = position(settings, name);
    return i < settings->count ? &settings->entries[i] : NULL;
}

bool settings_has(const struct settings *settings, const struct option_spec *spec)
{
    return settings_find(settings, spec->name) != NULL;
}

double settings_number_or(const struct settings *settings, const struct option_spec *spec,
                          double fallback)
{
    const struct setting *setting = settings_find(settings, spec->name);
    return setting && setting->numbers ? setting->numbers[0] : fallback;
}

double settings_number(const struct settings *settings, const struct option_spec *spec)
{
    return settings_number_or(settings, spec, spec->number);
}

size_t settings_count(const struct settings *settings, const struct option_spec *spec)
{
    return (size_t)settings_number(settings, spec);
}

size_t settings_count_or(const struct settings *settings, const struct option_spec *spec,
                         size_t fallback)
{
    return settings_has(settings, spec) ? settings_count(settings, spec) : fallback;
}

const char *settings_word(const struct settings *settings, const struct option_spec *spec)
{
    const struct setting *setting = settings_find(settings, spec->name);
    return setting && setting->words ? setting->words[0] : NULL;
}

size_t settings_choice(const struct settings *settings, const struct option_spec *spec)
{
    const char *word = settings_word(settings, spec);
    for (size_t i = 0; word && spec->choices[i]; i++) {
        if (strcmp(spec->choices[i], word) == 0) {
            return i;
        }
    }
    return (size_t)spec->number;
}

bool settings_yes(const struct settings *settings, const struct option_spec *spec)
{
    return strcmp(spec->choices[settings_choice(settings, spec)], "yes") == 0;
}

void settings_describe(const struct settings *settings, struct text *out)
{
    for (size_t i = 0; i < settings->count; i++) {
        const struct setting *entry = &settings->entries[i];
        text_printf(out, " %s=", entry->spec->name);
        if (entry->width > 0) {
            text_add(out, setting_shape(entry).text);
            continue;
        }
        for (size_t j = 0; j < entry->count; j++) {
            text_add(out, j > 0 ? "," : "");
            if (entry->words) {
                text_add(out, entry->words[j]);
            } else {
                text_add(out, format_number(entry->numbers[j], 10).text);
            }
        }
    }
}
