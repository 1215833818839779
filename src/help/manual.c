/* The manual: a page for each topic, command and subject, all made from their tables. */
#include "help/manual.h"

#include "base/ascii.h"
#include "base/memory.h"
#include "help/sigm_topic.h"
#include "lang/command/vocabulary.h"
#include "lang/session/seed.h"
#include "learn/registry.h"

#include <stdlib.h>

const char *group_title(enum command_group group)
{
    static const char *const titles[] = {
        [GROUP_BASICS] = "Basics",     [GROUP_DATA] = "Data",
        [GROUP_LEARNING] = "Learning", [GROUP_STUDY] = "Experiments",
        [GROUP_PRIVACY] = "Privacy",   [GROUP_STEPPING] = "Debugger",
        [GROUP_TABLES] = "Tables",     [GROUP_THEOREMS] = "Theorems",
        [GROUP_TEACHING] = "Teaching", [GROUP_SESSION] = "The session",
    };
    return titles[group];
}

static void add_chapter(struct manual *manual, struct chapter chapter)
{
    manual->chapters = xrealloc(manual->chapters, manual->count + 1, sizeof chapter);
    manual->chapters[manual->count++] = chapter;
}

struct chapter chapter_of_subject(const struct command *command, size_t index)
{
    struct chapter chapter = {.command = command,
                              .catalog = command_subject_word(command)->catalog};
    if (chapter.catalog->get(index, &chapter.subject)) {
        chapter.name = chapter.subject.name;
        chapter.summary = chapter.subject.summary;
    }
    return chapter;
}

/* Whether `manual` has `chapter` already. A method is a subject of several commands, but gets one
 * page. The address of its summary identifies it. */
static bool has_chapter(const struct manual *manual, const struct chapter *chapter)
{
    for (size_t i = 0; i < manual->count; i++) {
        if (manual->chapters[i].summary == chapter->summary) {
            return true;
        }
    }
    return false;
}

/* Adds a chapter for each subject of `command`. A subject with nothing but a summary gets none,
 * since its command's page describes it. */
static void add_catalog(struct manual *manual, const struct command *command)
{
    for (size_t i = 0; command_subject_word(command); i++) {
        const struct chapter chapter = chapter_of_subject(command, i);
        if (!chapter.name) {
            return;
        }
        if (chapter.subject.manual && !has_chapter(manual, &chapter)) {
            add_chapter(manual, chapter);
        }
    }
}

struct manual manual_open(const struct command *const *commands)
{
    struct manual manual = {0};
    for (enum command_group group = GROUP_BASICS; group <= GROUP_SESSION; group++) {
        for (const struct command *const *c = commands; *c; c++) {
            if ((*c)->group == group) {
                add_chapter(&manual, (struct chapter){(*c)->name, (*c)->summary, .command = *c});
            }
        }
    }
    const size_t command_count = manual.count;
    for (const struct language_topic *topic = language_topics; topic->name; topic++) {
        add_chapter(&manual, (struct chapter){topic->name, topic->summary, .topic = topic});
    }
    for (size_t i = 0; i < command_count; i++) {
        add_catalog(&manual, manual.chapters[i].command);
    }
    add_chapter(&manual,
                (struct chapter){topic_sigm.name, topic_sigm.summary, .topic = &topic_sigm});
    return manual;
}

void manual_free(struct manual *manual)
{
    free(manual->chapters);
}

char *chapter_title(const struct chapter *chapter)
{
    if (chapter->catalog && !chapter->subject.page_only) {
        return text_format("%s %s", chapter->command->name, chapter->name);
    }
    return xstrdup(chapter->name);
}

/* Writes the entry of `spec`. If it is an option of the method `owner`, which may be NULL, the
 * entry also says when the option applies. */
static void write_option(const struct option_spec *spec, const struct learner_type *owner,
                         struct page *page)
{
    struct text term = {0};
    struct text meaning = {0};
    struct text fallback = {0};
    text_printf(&term, spec->alias ? "%s=, %s=" : "%s=", spec->name, spec->alias);
    text_add(&meaning, spec->help);
    struct text when = {0};
    if (owner) {
        option_rules_describe(owner, spec, &when);
    }
    text_printf(&meaning, "%s%s (", when.length > 0 ? "; " : "", text_string(&when));
    text_free(&when);
    option_describe_values(spec, &meaning);
    option_describe_default(spec, &fallback);
    text_printf(&meaning, "%s%s)", fallback.length > 0 ? "; default " : "", text_string(&fallback));
    page->entry(page, text_string(&term), text_string(&meaning));
    text_free(&fallback);
    text_free(&meaning);
    text_free(&term);
}

void manual_write_option(const struct option_spec *spec, struct page *page)
{
    write_option(spec, NULL, page);
}

static void write_options(const struct option_spec *const *options, bool seeded, struct page *page)
{
    if ((options && *options) || seeded) {
        page->part(page, PAGE_HEADING, "Options");
    }
    for (; options && *options; options++) {
        manual_write_option(*options, page);
    }
    if (seeded) {
        manual_write_option(&option_seed, page);
    }
}

static void write_catalog(const struct command *command, const struct catalog *catalog,
                          struct page *page)
{
    struct subject subject = {0};
    if (!catalog->get(0, &subject)) {
        return;
    }
    struct text heading = {0};
    text_printf(&heading, "%c%ss", ascii_upper(catalog->noun[0]), catalog->noun + 1);
    if (subject.manual) {
        text_printf(&heading, ", each with its own page, as in 'help %s %s'", command->name,
                    subject.name);
    }
    page->part(page, PAGE_HEADING, text_string(&heading));
    for (size_t i = 0; catalog->get(i, &subject); i++) {
        if (!subject.page_only) {
            page->entry(page, subject.name, subject.summary);
        }
    }
    text_free(&heading);
}

/* Writes the page of `command` after its example. */
static void write_command(const struct command *command, struct page *page)
{
    const struct word_spec *word = command_subject_word(command);
    page->part(page, PAGE_HEADING, "Usage");
    page->part(page, PAGE_USAGE, command->usage);
    page->part(page, PAGE_PROSE, command->manual);
    if (word && word->type != WORD_INPUT) { /* a word that may be a file borrows its subjects */
        write_catalog(command, word->catalog, page);
    }
    write_options(command->options, command->random, page);
}

/* Whether `spec` is one of the main options of `method`, given that `before` options ahead of it
 * are. Those are the first three in its table that always apply, and n=. */
static bool is_main(const struct option_spec *spec, const struct learner_type *method,
                    size_t before)
{
    enum { MOST_MAIN = 3 };
    struct text when = {0};
    option_rules_describe(method, spec, &when);
    const bool always = when.length == 0;
    text_free(&when);
    return always && spec != &option_reveal && (before < MOST_MAIN || spec == &option_n);
}

/* Writes the main options of `method` if `main` is set, and else the rest. */
static void write_some_options(const struct option_spec *const *options,
                               const struct learner_type *method, bool main, struct page *page)
{
    size_t mains = 0, written = 0;
    for (; options && *options; options++) {
        const bool is = is_main(*options, method, mains);
        mains += is && *options != &option_n;
        if (is != main) {
            continue;
        }
        if (written++ == 0) {
            page->part(page, PAGE_HEADING, main ? "Main options" : "More options");
        }
        write_option(*options, method, page);
    }
}

/* Writes the page of a subject after its example. A method's main options come
 * before its prose, so that they are on the first screen. */
static void write_subject(const struct chapter *chapter, struct page *page)
{
    const struct subject *subject = &chapter->subject;
    struct error unknown;
    const struct learner_type *method = NULL;
    if (chapter->catalog == &catalog_learners) {
        method = learner_find(subject->name, &unknown);
    }
    if (method) {
        write_some_options(subject->options, method, true, page);
    }
    if (method && subject->manual) {
        page->part(page, PAGE_HEADING, "How it works");
    }
    if (subject->manual) {
        page->part(page, PAGE_PROSE, subject->manual);
    }
    if (method) {
        write_some_options(subject->options, method, false, page);
    } else {
        write_options(subject->options, false, page);
    }
}

/* The example on the page of `chapter`, or NULL if it has none. */
static const char *example_of(const struct chapter *chapter)
{
    if (chapter->topic) {
        return chapter->topic->example;
    }
    return chapter->catalog ? chapter->subject.example : chapter->command->example;
}

void chapter_write(const struct chapter *chapter, struct page *page)
{
    char *title = chapter_title(chapter);
    page->title(page, title, chapter->summary);
    free(title);
    const char *example = example_of(chapter);
    if (example) {
        page->part(page, PAGE_HEADING, "Example");
        page->part(page, PAGE_EXAMPLE, example);
    }
    if (chapter->topic) {
        chapter->topic->write(page);
    } else if (chapter->catalog) {
        write_subject(chapter, page);
    } else {
        write_command(chapter->command, page);
    }
}
