/* Tab completion, from the tables of the commands and the session's variables.
 *
 * The last statement of the line is read far enough to know what may stand at its end: a command,
 * one of its words, an option, or an expression. The unfinished text there is the stem. Every
 * candidate is then offered, and those that start with the stem are kept. */
#include "help/completion.h"

#include "base/memory.h"
#include "help/script_defaults.h"
#include "lang/command/vocabulary.h"
#include "lang/session/state.h"
#include "lang/value/fields.h"
#include "lang/value/functions.h"

#include <dirent.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

void completions_explain(struct completions *completions, const char *word, const char *suffix,
                         const char *meaning)
{
    char *text = text_format("%s%s", word, suffix);
    if (strncmp(text, completions->stem.start, completions->stem.length) != 0) {
        free(text);
        return;
    }
    completions->items =
        xrealloc(completions->items, completions->count + 1, sizeof *completions->items);
    completions->items[completions->count++] =
        (struct candidate){text, meaning ? xstrdup(meaning) : NULL};
}

void completions_offer(struct completions *completions, const char *word, const char *suffix)
{
    completions_explain(completions, word, suffix, NULL);
}

static void offer_routine(struct completions *completions, const struct routine *routine,
                          const char *suffix)
{
    struct text meaning = {0};
    text_printf(&meaning, "your %s ", routine_words[routine->definition->kind]);
    routine_describe(routine, &meaning);
    completions_explain(completions, routine->name.text, suffix, text_string(&meaning));
    text_free(&meaning);
}

void completions_offer_definitions(struct completions *completions)
{
    const struct library *library = completions->session->library;
    for (size_t i = 0; library && i < library->count; i++) {
        offer_routine(completions, library->routines[i], "");
    }
}

static void offer_all(struct completions *completions, const char *const *words)
{
    for (; words && *words; words++) {
        completions_offer(completions, *words, "");
    }
}

/* Shortens the stem to what follows the last of the bytes in `separators`. */
static void narrow(struct completions *completions, const char *separators)
{
    const char *start = span_end(completions->stem);
    while (start > completions->stem.start && !strchr(separators, start[-1])) {
        start--;
    }
    completions->stem = span_of(start);
}

void completions_offer_variables(struct completions *completions, unsigned kinds)
{
    const struct variables *variables = &completions->session->variables;
    for (size_t i = 0; i < variables->count; i++) {
        if (variables->items[i].value->kind & kinds) {
            completions_explain(completions, variables->items[i].name, "",
                                value_noun(variables->items[i].value).text);
        }
    }
}

static void offer_commands(struct completions *completions, bool with_results)
{
    for (const struct command *const *command = completions->session->commands; *command;
         command++) {
        if (!with_results || (*command)->result != RESULT_NONE) {
            completions_explain(completions, (*command)->name, "", (*command)->summary);
        }
    }
}

static void offer_files(struct completions *completions)
{
    if (is_quote(*completions->stem.start)) {
        completions->stem = span_of(completions->stem.start + 1);
    }
    const char *typed = completions->stem.start;
    const char *slash = strrchr(typed, '/');
    const char *base = slash ? slash + 1 : typed;
    char *folder = span_copy(span_between(typed, base));
    char *expanded = path_expand(*folder ? folder : ".");
    DIR *directory = opendir(expanded);
    for (const struct dirent *entry = directory ? readdir(directory) : NULL; entry;
         entry = readdir(directory)) {
        const char *name = entry->d_name;
        if (strncmp(name, base, strlen(base)) == 0 && (name[0] != '.' || base[0] == '.')) {
            struct stat status;
            const bool is_folder =
                fstatat(dirfd(directory), name, &status, 0) == 0 && S_ISDIR(status.st_mode);
            char *path = text_format("%s%s", folder, name);
            completions_offer(completions, path, is_folder ? "/" : "");
            free(path);
        }
    }
    if (directory) {
        closedir(directory);
    }
    completions->are_files = true;
    free(expanded);
    free(folder);
}

/* The name that ends at `end`, no further left than `limit`. */
static struct span name_before(const char *limit, const char *end)
{
    const char *start = end;
    while (start > limit && is_name_byte(start[-1])) {
        start--;
    }
    return span_between(start, end);
}

/* Offers the fields of a variable if the stem ends in `name.` and perhaps the start of a field.
 * Returns whether the stem does. */
static bool offer_fields(struct completions *completions)
{
    const struct span word = completions->stem;
    const struct span field = name_before(word.start, span_end(word));
    if (field.start == word.start || field.start[-1] != '.') {
        return false;
    }
    const struct span owner = name_before(word.start, field.start - 1);
    char *name = span_copy(owner);
    const struct value *object = session_get(completions->session, name);
    if (object) {
        completions->stem = span_of(owner.start);
        completions->unfinished = true;
    }
    for (size_t i = 0; object && field_name(object, i); i++) {
        const char *valid = field_name(object, i);
        char *suffix = text_format(".%s", valid);
        if (span_is_name(span_of(valid))) {
            completions_offer(completions, name, suffix);
        }
        free(suffix);
    }
    free(name);
    return object != NULL;
}

/* Offers what may stand in an expression: fields, or else variables and functions. */
static void offer_expression(struct completions *completions)
{
    if (offer_fields(completions)) {
        return;
    }
    const struct span word = completions->stem;
    completions->stem = name_before(word.start, span_end(word));
    completions->unfinished = true;
    if (completions->stem.start > word.start && completions->stem.start[-1] == '.') {
        return;
    }
    completions_offer_variables(completions, VALUE_ANY);
    for (const struct function *f = functions; completions->stem.length > 0 && f->name; f++) {
        char *meaning = text_format("%s: %s", f->usage, f->help);
        completions_explain(completions, f->name, "(", meaning);
        free(meaning);
    }
    const struct library *library = completions->session->library;
    for (size_t i = 0; library && i < library->count; i++) {
        if (!routine_takes_options(library->routines[i]->definition->kind)) {
            offer_routine(completions, library->routines[i], "(");
        }
    }
}

static void offer_columns(struct completions *completions, const struct value *table)
{
    for (size_t i = 0; table && i < table->table->width; i++) {
        completions_offer(completions, table->table->columns[i].name, "");
    }
}

/* Offers all that the positional word `spec` can be. */
static void offer_word(struct completions *completions, const struct word_spec *spec)
{
    struct subject subject;
    if (spec->type == WORD_SUBJECTS || (spec->catalog && spec->type == WORD_INPUT)) {
        narrow(completions, ",");
    }
    for (size_t i = 0; spec->catalog && spec->catalog->get(i, &subject); i++) {
        if (!subject.page_only) {
            completions_explain(completions, subject.name, "", subject.summary);
        }
    }
    offer_all(completions, spec->choices);
    completions_offer_variables(completions, spec->type == WORD_NAME ? VALUE_ANY : spec->kinds);
    if (spec->offer) {
        spec->offer(completions);
    }
    if (spec->type == WORD_INPUT || spec->type == WORD_OUTPUT ||
        spec->type == WORD_OBJECT_OR_INPUT) {
        offer_files(completions);
    }
}

/* What the finished words of a command say about the next one. */
struct context {
    const struct command *command;
    size_t spec; /* the index of the first word spec that may take another positional word */
    struct value *subjects;    /* the names of the subjects typed so far, or NULL */
    const struct value *table; /* whose columns an option may name */
    struct span script;        /* the word that names a script with `default` lines, or empty */
    struct span words;         /* the text of the finished words */
};

/* The names in `word`, which has commas between them, as a list of strings. The caller releases
 * it. */
static struct value *read_subjects(struct span word)
{
    struct error ignored;
    size_t count = 1;
    for (size_t i = 0; i < word.length; i++) {
        count += word.start[i] == ',';
    }
    struct value *names = value_list(VALUE_TEXTS, count, &ignored);
    struct scanner scanner = scanner_over(word);
    for (size_t i = 0; names && i < count; i++) {
        char *name = span_copy(scanner_word(&scanner, true));
        const bool stored = value_set_text(names, i, name, &ignored);
        free(name);
        if (!stored || !scanner_take(&scanner, ",")) {
            break;
        }
    }
    return names;
}

/* Matches a finished positional `word` to the next spec that fits it, and updates `context`. */
static void take_word(const struct session *session, struct context *context, struct span word)
{
    const struct command *command = context->command;
    char *text = span_copy(word);
    const struct value *value = session_get(session, text);
    free(text);
    for (; context->spec < command_word_count(command); context->spec++) {
        const struct word_spec *spec = &command->words[context->spec];
        const bool fits = value && (value->kind & spec->kinds);
        if (spec->type == WORD_OBJECT && spec->need != NEED_GIVEN && !fits && !spec->repeats) {
            continue;
        }
        if (spec->catalog && !context->subjects && !is_quote(*word.start)) {
            context->subjects = read_subjects(word);
        }
        if (spec->type == WORD_INPUT &&
            (command->reads_further || command->further == FURTHER_FREE)) {
            context->script = word;
        }
        context->table = fits && value->kind == VALUE_TABLE ? value : context->table;
        context->spec += !spec->repeats;
        return;
    }
}

static bool was_given(const struct context *context, const char *key)
{
    for (struct scanner scanner = scanner_over(context->words); !scanner_at_end(&scanner);) {
        if (span_is(word_split(scanner_word(&scanner, false)).key, key)) {
            return true;
        }
    }
    return false;
}

/* Offers `key=` for each option that has not been given yet. */
static void offer_keys(struct completions *completions, const struct context *context,
                       const struct vocabulary *vocabulary)
{
    const bool owned = memchr(completions->stem.start, '.', completions->stem.length) != NULL;
    for (size_t i = 0; i < vocabulary->count; i++) {
        const struct known_option *option = &vocabulary->options[i];
        const char *owner = owned ? vocabulary_owner_name(vocabulary, option) : NULL;
        char *key =
            owner ? text_format("%s.%s", owner, option->spec->name) : xstrdup(option->spec->name);
        if (!was_given(context, key)) {
            completions_explain(completions, key, "=", option->spec->help);
        }
        free(key);
    }
}

/* Offers the values that the option in `word` can take. */
static void offer_value(struct completions *completions, const struct context *context,
                        const struct vocabulary *vocabulary, struct word word)
{
    char *key = span_copy(word.key);
    const struct known_option *option = vocabulary_find(vocabulary, key);
    free(key);
    completions->stem = word.value;
    if (!option || option_is_numeric(option->spec)) {
        offer_expression(completions);
    } else if (option->spec->type == OPTION_OBJECT) {
        completions_offer_variables(completions, VALUE_OBJECT);
    } else if (option->spec->type == OPTION_FILE) {
        offer_files(completions);
    } else if (strcmp(option->spec->name, "knobs") == 0) {
        narrow(completions, ",");
        for (size_t i = 0; i < vocabulary->count; i++) {
            if (vocabulary->options[i].owner != OWNER_COMMAND) {
                completions_offer(completions, vocabulary->options[i].spec->name, "");
            }
        }
    } else {
        narrow(completions, ",");
        offer_all(completions, option->spec->choices);
        offer_columns(completions, option->spec->choices ? NULL : context->table);
    }
}

/* Offers the positional words that may come next, and the options too once no required word is
 * missing. */
static void offer_positional(struct completions *completions, const struct context *context,
                             const struct vocabulary *vocabulary)
{
    const struct command *command = context->command;
    const struct span word = completions->stem;
    for (size_t i = context->spec; i < command_word_count(command); i++) {
        const struct word_spec *spec = &command->words[i];
        if ((spec->kinds & VALUE_TABLE) && offer_fields(completions)) {
            return;
        }
        offer_word(completions, spec);
        const bool begun = spec->repeats && context->words.length > 1;
        if (spec->need == NEED_GIVEN && !begun) {
            return;
        }
    }
    if (completions->stem.start == word.start) {
        offer_keys(completions, context, vocabulary);
    }
}

/* The defaults of the script that `word` names, with or without quotes. The caller gives them to
 * script_defaults_free. */
static struct script_defaults read_defaults(const struct session *session, struct span word)
{
    if (word.length >= 2 && is_quote(*word.start)) {
        word = span_between(word.start + 1, span_end(word) - 1);
    }
    char *name = span_copy(word);
    char *path = session_find_file(session, name);
    const struct script_defaults defaults = script_defaults_read(path);
    free(path);
    free(name);
    return defaults;
}

/* Offers what may come next among the words of `command`, which start at the scanner. */
static void offer_arguments(struct completions *completions, const struct command *command,
                            struct scanner *scanner)
{
    const struct session *session = completions->session;
    const char *newest = session_newest(session, command->words[0].kinds & VALUE_TABLE);
    struct context context = {.command = command,
                              .table = newest ? session_get(session, newest) : NULL};
    const char *first = scanner->at;
    struct span last = scanner_word(scanner, false);
    for (; scanner->at < scanner->end && last.length > 0; last = scanner_word(scanner, false)) {
        if (word_split(last).key.length == 0) {
            take_word(session, &context, last);
            completions->previous = last;
        }
    }
    context.words = span_between(first, last.start);
    completions->stem = span_of(last.start);

    struct script_defaults defaults = {0};
    if (context.script.length > 0) {
        defaults = read_defaults(session, context.script);
    }
    if (defaults.count > 0 && !context.subjects) {
        context.subjects = read_subjects(context.script);
    }

    /* Before a subject is named, the options of them all would bury the subjects. */
    const struct word word = word_split(completions->stem);
    if (!context.subjects && word.key.length == 0) {
        struct error ignored;
        context.subjects = value_list(VALUE_TEXTS, 0, &ignored);
    }
    struct vocabulary vocabulary = vocabulary_for(command, context.subjects);
    vocabulary_add_data(&vocabulary, &session->variables);
    for (size_t i = 0; i < defaults.count; i++) {
        const struct subject script = {"", .options = OPTION_TABLE(&defaults.specs[i])};
        vocabulary_add_subject(&vocabulary, &script);
    }
    if (word.key.length > 0) {
        offer_value(completions, &context, &vocabulary, word);
    } else {
        offer_positional(completions, &context, &vocabulary);
    }
    vocabulary_free(&vocabulary);
    script_defaults_free(&defaults);
    value_release(context.subjects);
}

/* Where the last statement of `line` starts, which is after the last `;` outside quotes. */
static const char *last_statement(const char *line)
{
    struct scanner scanner = scanner_over(span_of(line));
    const char *start = line;
    while (scanner.at < scanner.end) {
        if (scanner_word(&scanner, false).length == 0 && scanner.at < scanner.end) {
            start = ++scanner.at;
        }
    }
    return start;
}

/* Offers what may end the statement that starts at the scanner. `assigned` says that the scanner is
 * past `name =`. */
static void offer_statement(struct completions *completions, struct scanner *scanner, bool assigned)
{
    const struct span name = scanner_name(scanner);
    const struct command *command = command_find(completions->session->commands, name, !assigned);
    completions->stem = span_of(name.start);
    if (scanner->at == scanner->end) {
        offer_commands(completions, assigned);
        /* `learner` must not keep `lea` from becoming `learn`. */
        if (!assigned && (completions->count == 0 || name.length == 0)) {
            for (enum routine_kind kind = ROUTINE_RANDOMIZER; kind < ROUTINE_KINDS; kind++) {
                completions_explain(completions, routine_words[kind], "", "starts a definition");
            }
        }
        for (size_t i = 0; !assigned && i < STATEMENT_KEYWORDS; i++) {
            completions_explain(completions, keywords[i], "", "a word of the language");
        }
        if (completions->count == 0 || assigned) {
            const bool is_command = completions->count > 0;
            offer_expression(completions);
            completions->unfinished = !is_command;
        }
    } else if (!assigned && name.length > 0 && scanner_take(scanner, "=")) {
        offer_statement(completions, scanner, true);
    } else if (command && command->words[0].type != WORD_EXPRESSIONS) {
        scanner->at = span_end(name);
        offer_arguments(completions, command, scanner);
    } else {
        offer_expression(completions);
    }
}

static int compare_items(const void *a, const void *b)
{
    return strcmp(((const struct candidate *)a)->text, ((const struct candidate *)b)->text);
}

static void candidate_free(struct candidate *candidate)
{
    free(candidate->text);
    free(candidate->meaning);
}

struct completions complete(const struct session *session, const char *line)
{
    struct completions completions = {.session = session};
    struct scanner scanner = scanner_over(span_of(last_statement(line)));
    offer_statement(&completions, &scanner, false);
    if (completions.count == 0) {
        return completions;
    }
    qsort(completions.items, completions.count, sizeof *completions.items, compare_items);
    size_t kept = 1;
    for (size_t i = 1; i < completions.count; i++) {
        if (compare_items(&completions.items[i], &completions.items[kept - 1]) == 0) {
            candidate_free(&completions.items[i]);
        } else {
            completions.items[kept++] = completions.items[i];
        }
    }
    completions.count = kept;
    return completions;
}

void completions_free(struct completions *completions)
{
    for (size_t i = 0; i < completions->count; i++) {
        candidate_free(&completions->items[i]);
    }
    free(completions->items);
}
