/* Naming a beginner's slip in the words of a command, in place of the error that it led to. */
#include "lang/command/slips.h"

#include "base/memory.h"
#include "base/outfile.h"
#include "lang/command/vocabulary.h"
#include "lang/session/state.h"
#include "privacy/randomizers/randomizer.h"

#include <stdlib.h>
#include <string.h>
#include <unistd.h>

static const char DIGITS[] = "0123456789";

/* The word that an error blames, with its neighbours. `before` and `after` are NULL at the ends. */
struct suspect {
    const struct call *call;
    const struct word *before, *word, *after;
    const char *text; /* of its value */
};

/* Each function from here to slips_explain looks for one slip. If it finds the slip, it sets `err`
 * and returns true. */

/* As in `learn --help`. */
static bool asks_for_help(const struct suspect *suspect, struct error *err)
{
    if (strcmp(suspect->text, "--help") != 0 && strcmp(suspect->text, "-h") != 0) {
        return false;
    }
    error_set(err, "a command takes no flags; 'help %s' explains it", suspect->call->command->name);
    return true;
}

/* As in `learn hinge ε=1`. */
static bool has_greek_key(const struct suspect *suspect, struct error *err)
{
    static const struct {
        const char *letter, *name;
    } keys[] = {{"ε=", "eps"},   {"ϵ=", "eps"}, {"δ=", "delta"}, {"α=", "alpha"}, {"β=", "beta"},
                {"γ=", "gamma"}, {"η=", "eta"}, {"μ=", "mu"},    {"τ=", "tau"}};
    for (size_t i = 0; i < COUNT_OF(keys); i++) {
        const size_t length = strlen(keys[i].letter);
        if (strncmp(suspect->text, keys[i].letter, length) == 0) {
            error_set(err, "an option's name is spelt out: write %s=%.60s", keys[i].name,
                      suspect->text + length);
            return true;
        }
    }
    return false;
}

/* As in `learn hinge eps=1, delta=0`. */
static bool has_comma_between_options(const struct suspect *suspect, struct error *err)
{
    const struct span value = suspect->word->value;
    const bool found = suspect->after && suspect->after->key.length > 0 && value.length > 1 &&
                       span_end(value)[-1] == ',';
    if (found) {
        error_set(err, "a space alone goes before an option; leave out this comma");
    }
    return found;
}

/* As in n=2,000 or delta=0,001: no list has an item like 000. */
static bool has_comma_in_number(const struct suspect *suspect, struct error *err)
{
    const size_t lead = strspn(suspect->text, DIGITS);
    const char *rest = suspect->text + lead;
    const bool found = suspect->word->key.length > 0 && lead > 0 && strncmp(rest, ",0", 2) == 0 &&
                       strspn(rest + 1, DIGITS) > 1;
    if (found) {
        error_set(err, "a comma makes a list, so a number has none: write 2000, 2k or 0.05");
    }
    return found;
}

/* As in `verify lemma 13`. */
static bool has_split_subject(const struct suspect *suspect, struct error *err)
{
    const struct word_spec *spec = command_subject_word(suspect->call->command);
    if (!spec || !suspect->before || suspect->before->key.length > 0) {
        return false;
    }
    const struct span start = suspect->before->value;
    char *joined = text_format("%.*s%s", span_quoted(start), start.start, suspect->text);
    size_t index = 0;
    const bool found = catalog_has(spec->catalog, joined, &index);
    if (found) {
        error_set(err, "the name of a %s is one word: write %s", spec->catalog->noun, joined);
    }
    free(joined);
    return found;
}

/* As in `load my data.csv`, where there is such a file. */
static bool has_split_file(const struct suspect *suspect, struct error *err)
{
    const struct statement *statement = suspect->call->statement;
    const struct word *last = suspect->word;
    while (last + 1 < statement->words + statement->word_count && last[1].key.length == 0) {
        last++;
    }
    bool found = false;
    for (const struct word *first = statement->words; !found && first < last; first++) {
        char *name = span_copy(span_between(first->value.start, span_end(last->value)));
        char *path = session_find_file(suspect->call->session, name);
        found = first <= suspect->word && access(path, F_OK) == 0;
        if (found) {
            error_set(err, "a name with spaces needs quotes: write \"%.200s\"", name);
        }
        free(path);
        free(name);
    }
    return found;
}

/* As in `plot run a.png`. */
static bool lacks_to(const struct suspect *suspect, struct error *err)
{
    static const char *const endings[] = {".png", ".svg", ".pdf", ".gif"};
    for (size_t i = 0; i < COUNT_OF(endings); i++) {
        if (suspect->word->key.length == 0 && path_has_extension(suspect->text, endings[i]) &&
            strcmp(suspect->call->command->name, "plot") == 0) {
            error_set(err, "a file to write is an option: write to=%.200s", suspect->text);
            return true;
        }
    }
    return false;
}

/* As in `save run`, where the object is taken for the file. */
static bool lacks_file(const struct suspect *suspect, struct error *err)
{
    const struct call *call = suspect->call;
    if (strcmp(call->command->name, "save") != 0 || call->statement->word_count > 1 ||
        suspect->word->key.length > 0) {
        return false;
    }
    const struct value *object = session_get(call->session, suspect->text);
    const char *ending = NULL;
    if (strcmp(suspect->text, "session") == 0) {
        ending = ".nldp";
    } else if (object && (object->kind & VALUE_OBJECT)) {
        ending = object->kind == VALUE_RUN ? ".json" : ".csv";
    } else {
        return false;
    }
    error_set(err, "save needs a file too, as in 'save %s %s%s'", suspect->text, suspect->text,
              ending);
    return true;
}

/* As in `learn mine`, after `randomizer mine(z, eps)`. */
static bool takes_randomizer_for_method(const struct suspect *suspect, struct error *err)
{
    const struct word_spec *spec = command_subject_word(suspect->call->command);
    size_t index = 0;
    if (!spec || spec->catalog != &catalog_learners || suspect->word->key.length > 0 ||
        catalog_has(spec->catalog, suspect->text, &index)) {
        return false;
    }
    for (const char *const *name = randomizer_names; *name; name++) {
        if (strcmp(*name, suspect->text) == 0) {
            error_set(err,
                      "'%s' is a randomizer, and no method; a method uses it, as in "
                      "'learn moment mechanism=%s'",
                      *name, *name);
            return true;
        }
    }
    return false;
}

/* As in `learn moment,selftrain`. */
static bool lists_methods(const struct suspect *suspect, struct error *err)
{
    const struct word_spec *spec = command_subject_word(suspect->call->command);
    if (!spec || spec->catalog != &catalog_learners || spec->type != WORD_SUBJECT ||
        suspect->word->key.length > 0 || !strchr(suspect->text, ',')) {
        return false;
    }
    struct text list = {0};
    text_add(&list, suspect->text);
    for (const struct word *word = suspect->word;
         word + 1 < suspect->call->statement->words + suspect->call->statement->word_count &&
         span_end(word->value)[-1] == ',' && word[1].key.length == 0;
         word++) {
        text_add_bytes(&list, word[1].value.start, word[1].value.length);
    }
    error_set(err,
              "%s takes one method; 'explore %.100s' races several, and 'sweep %.100s' compares "
              "them in a table",
              suspect->call->command->name, text_string(&list), text_string(&list));
    text_free(&list);
    return true;
}

void slips_explain(const struct call *call, struct error *err)
{
    static bool (*const slips[])(const struct suspect *,
                                 struct error *) = {asks_for_help,
                                                    has_greek_key,
                                                    has_comma_between_options,
                                                    has_comma_in_number,
                                                    lists_methods,
                                                    has_split_subject,
                                                    has_split_file,
                                                    lacks_to,
                                                    lacks_file,
                                                    takes_randomizer_for_method};
    const struct statement *statement = call->statement;
    const struct fault *fault = &call->session->fault;
    for (size_t i = 0; !fault->line && !*err->trace && i < statement->word_count; i++) {
        const struct word *word = &statement->words[i];
        const struct span whole = word_span(*word);
        /* If the blamed place is before this word, the offset wraps round to a huge number. */
        const uintptr_t offset = (uintptr_t)fault->span.start - (uintptr_t)whole.start;
        if (offset > whole.length) {
            continue;
        }
        char *text = span_copy(word->value);
        const struct suspect suspect = {call, i > 0 ? word - 1 : NULL, word,
                                        i + 1 < statement->word_count ? word + 1 : NULL, text};
        bool found = false;
        for (size_t k = 0; !found && k < COUNT_OF(slips); k++) {
            found = slips[k](&suspect, err);
        }
        free(text);
    }
}
