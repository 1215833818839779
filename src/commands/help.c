/* help: an overview, or the pages on a topic.
 *
 * The manual is a list of chapters, one for each command, each topic of the language, and each
 * subject of a command, such as a method. write_help decides what the user's words ask for, and
 * each write_ function that returns a bool says whether it found something to write. */
#include "base/ascii.h"
#include "base/memory.h"
#include "base/suggest.h"
#include "help/completion.h"
#include "help/glossary.h"
#include "help/screen_page.h"
#include "help/search.h"
#include "help/sigm_topic.h"
#include "lang/command/vocabulary.h"
#include "lang/session/diagnostics.h"
#include "lang/value/functions.h"

#include <stdlib.h>
#include <string.h>

/* Whether `chapter` is about a result of the papers, which `verify` tests. */
static bool is_result(const struct chapter *chapter)
{
    return chapter->catalog && strcmp(chapter->command->name, "verify") == 0;
}

/* The heading under which the overview or an index names `chapter`, or NULL if none does. */
static const char *heading_of(const struct chapter *chapter)
{
    if (chapter->topic == &topic_sigm) {
        return group_title(GROUP_STEPPING);
    }
    if (chapter->topic) {
        return "The language";
    }
    if (chapter->catalog == &catalog_learners) {
        return "Methods";
    }
    if (chapter->catalog == &catalog_generators) {
        return "Generators";
    }
    if (is_result(chapter)) {
        return "Papers";
    }
    if (chapter->catalog) {
        return NULL;
    }
    return group_title(chapter->command->group);
}

/* Writes one entry of the overview: `heading`, and the names of the chapters under it. */
static void write_names(const struct manual *manual, const char *heading, struct page *page)
{
    struct text names = {0};
    for (size_t i = 0; i < manual->count; i++) {
        const char *own = heading_of(&manual->chapters[i]);
        if (own && strcmp(own, heading) == 0) {
            text_printf(&names, "%s%s", names.length > 0 ? " " : "", manual->chapters[i].name);
        }
    }
    page->entry(page, heading, text_string(&names));
    text_free(&names);
}

/* Writes what `help` alone shows, which fits one screen of 80 by 24. */
static void write_beginning(struct page *page)
{
    static const struct {
        const char *line, *meaning;
    } commands[] = {
        {"demo", "list the lessons"},
        {"practice", "list the exercises, which check your answers"},
        {"generate mixture", "make up a data set"},
        {"load adult", "read a real data set, or a file of your own"},
        {"learn moment eps=1", "learn from the data; a smaller eps is more private"},
        {"plot", "draw the newest result"},
        {"show", "describe the newest result, or any name"},
        {"explore selftrain", "turn the options with the arrow keys, and watch"},
        {"sweep moment eps=1,2", "compare several settings in a table"},
        {"list", "name what you have made so far"},
        {"save session my.nldp", "keep your work; 'source my.nldp' brings it back"},
        {"quit", "leave nldp"},
    };
    page->part(page, PAGE_HEADING, "Type one of these to begin");
    page->part(page, PAGE_EXAMPLE,
               "demo coin                                           # a first lesson\n"
               "generate mixture; learn selftrain eps=1; plot run   # a first result");
    page->part(page, PAGE_HEADING, "The commands that you need first");
    for (size_t i = 0; i < COUNT_OF(commands); i++) {
        page->entry(page, commands[i].line, commands[i].meaning);
    }
    page->part(page, PAGE_PROSE,
               "'help learn' explains a command, and 'help halfspace' a term. 'help all' names "
               "every page, and 'apropos WORD' searches them.");
}

/* Writes the overview, `help all`, which names every page. */
static void write_overview(const struct manual *manual, struct page *page)
{
    page->part(page, PAGE_HEADING, "Each of these has a page, as in 'help learn'");
    for (enum command_group group = GROUP_BASICS; group <= GROUP_SESSION; group++) {
        write_names(manual, group_title(group), page);
    }
    write_names(manual, "Methods", page);
    write_names(manual, "Generators", page);
    write_names(manual, "The language", page);
    page->part(page, PAGE_PROSE,
               "'help commands' says what each command does, and 'help glossary' lists the "
               "terms.");
}

/* Whether the index called `name` lists `chapter`. */
static bool is_listed_under(const struct chapter *chapter, const char *name)
{
    const char *heading = heading_of(chapter);
    if (!heading) {
        return false;
    }
    if (strcmp(name, "commands") == 0) {
        return !chapter->topic && !chapter->catalog;
    }
    return ascii_same(name, heading);
}

/* Writes the index called `name`, a page that lists other pages. There is one for "commands", one
 * for "papers", and one for each heading of the overview. */
static bool write_index(const struct manual *manual, const char *name, struct page *page)
{
    const char *heading = NULL;
    for (size_t i = 0; i < manual->count; i++) {
        const struct chapter *chapter = &manual->chapters[i];
        if (!is_listed_under(chapter, name)) {
            continue;
        }
        if (!heading || strcmp(heading, heading_of(chapter)) != 0) {
            heading = heading_of(chapter);
            page->part(page, PAGE_HEADING, heading);
        }
        page->entry(page, chapter->name, chapter->summary);
    }
    return heading != NULL;
}

/* Whether `name` is another name for `topic`. The page on expressions also stands for the built-in
 * functions and constants, except for `ask`. */
static bool answers_to(const struct language_topic *topic, const char *name)
{
    for (const char *const *word = topic->also; word && *word; word++) {
        if (strcmp(*word, name) == 0) {
            return true;
        }
    }
    return strcmp(topic->name, "expressions") == 0 && strcmp(name, "ask") != 0 &&
           (function_find(name) || constant_find(name));
}

/* Writes the chapter called `name`. Where several have that name, it shows the first, but a method
 * before any other subject, and points to the rest. */
static bool write_named(const struct manual *manual, const char *name, struct page *page)
{
    const struct chapter *shown = NULL;
    for (size_t i = 0; i < manual->count; i++) {
        const struct chapter *chapter = &manual->chapters[i];
        const bool named = strcmp(chapter->name, name) == 0;
        const bool outranks = !shown || (shown->catalog && chapter->catalog == &catalog_learners);
        if (outranks && (named || (chapter->topic && answers_to(chapter->topic, name)))) {
            shown = chapter;
        }
    }
    if (!shown) {
        return false;
    }
    chapter_write(shown, page);
    bool headed = false;
    for (size_t i = 0; i < manual->count; i++) {
        const struct chapter *other = &manual->chapters[i];
        if (other != shown && strcmp(other->name, name) == 0) {
            char *term = text_format("help %s %s", other->command->name, name);
            if (!headed) {
                page->part(page, PAGE_HEADING, "See also");
            }
            headed = true;
            page->entry(page, term, other->summary);
            free(term);
        }
    }
    return true;
}

/* The option called `name` of the chapter's command or subject, or NULL. */
static const struct option_spec *option_of(const struct chapter *chapter, const char *name)
{
    if (chapter->topic) {
        return NULL;
    }
    if (chapter->catalog) {
        return option_find(chapter->subject.options, name);
    }
    return option_find(chapter->command->options, name);
}

/* Adds the name of the page `owner` to a list such as "audit; learn cover, ftpl". `last` is the
 * page that was added before it, or NULL. */
static void add_owner(struct text *owners, const struct chapter *owner, const struct chapter *last)
{
    if (last && last->catalog && last->catalog == owner->catalog) {
        text_printf(owners, ", %s", owner->name);
        return;
    }
    char *title = chapter_title(owner);
    text_printf(owners, "%s%s", last ? "; " : "", title);
    free(title);
}

/* Explains the option `name` of chapter number `first`, under a heading that names every page with
 * that very option. It writes nothing if an earlier chapter has it, and so has explained it. */
static void write_shared_option(const struct manual *manual, size_t first, const char *name,
                                struct page *page)
{
    const struct option_spec *spec = option_of(&manual->chapters[first], name);
    for (size_t i = 0; i < first; i++) {
        if (option_of(&manual->chapters[i], name) == spec) {
            return;
        }
    }
    struct text owners = {0};
    const struct chapter *last = NULL;
    text_add(&owners, "An option of ");
    for (size_t i = first; i < manual->count; i++) {
        if (option_of(&manual->chapters[i], name) == spec) {
            add_owner(&owners, &manual->chapters[i], last);
            last = &manual->chapters[i];
        }
    }
    page->part(page, PAGE_HEADING, text_string(&owners));
    manual_write_option(spec, page);
    text_free(&owners);
}

/* Explains every option called `name`. Many results of `verify` have an option of their own by one
 * name, so if a command or a method has explained that name, the results are only listed. */
static bool write_option(const struct manual *manual, const char *name, struct page *page)
{
    bool found = false, explained = false;
    struct text results = {0};
    const struct chapter *last = NULL;
    for (size_t i = 0; i < manual->count; i++) {
        const struct chapter *chapter = &manual->chapters[i];
        if (!option_of(chapter, name)) {
            continue;
        }
        if (explained && is_result(chapter)) {
            text_add(&results, last ? "" : "It also sets up the experiment of ");
            add_owner(&results, chapter, last);
            last = chapter;
        } else {
            write_shared_option(manual, i, name, page);
        }
        found = true;
        if (!is_result(chapter)) {
            explained = true;
        }
    }
    if (last) {
        text_add(&results, ".");
        page->part(page, PAGE_PROSE, text_string(&results));
    }
    text_free(&results);
    return found;
}

static bool refuse_topic(const struct manual *manual, const char *name, struct error *err)
{
    struct suggestion suggestion = {.wrong = name};
    for (size_t i = 0; i < manual->count; i++) {
        suggestion_offer(&suggestion, manual->chapters[i].name);
    }
    struct glossary glossary = glossary_open();
    for (size_t i = 0; i < glossary.count; i++) {
        suggestion_offer(&suggestion, glossary.terms[i].names[0]);
    }
    error_set(err, "there is no page on '%.60s'", name);
    if (suggestion.best) {
        suggestion_append(&suggestion, err);
    } else {
        error_append(err, "; 'apropos %.60s' searches them all", name);
    }
    glossary_free(&glossary);
    return false;
}

/* Ranks `chapter` as the page for a citation such as "lemma 13", where `kind` is "lemma". The rank
 * is how far into the page the citation first stands, so the lowest is best, and it is SIZE_MAX if
 * the page does not cite it. A fixed amount is added unless the page is the result's own, a
 * method's or a topic's, so that those pages are preferred. */
static size_t citation_rank(const struct chapter *chapter, const char *kind, const char *number)
{
    enum { AFTER_THE_METHODS = 400 };
    char *text = search_text_of(chapter, true);
    const char *place = search_citation(text, kind, number);
    const bool named = place == text && !ascii_same(kind, "algorithm");
    const bool main = named || chapter->topic || chapter->catalog == &catalog_learners;
    const size_t rank = place ? (size_t)(place - text) + (main ? 0 : AFTER_THE_METHODS) : SIZE_MAX;
    free(text);
    return rank;
}

/* Writes the best page for a citation, as in `help algorithm 5`, and points to the others that cite
 * it. */
static bool write_cited(const struct manual *manual, const char *kind, const char *number,
                        struct page *page, struct error *err)
{
    const struct chapter *shown = NULL;
    size_t least = SIZE_MAX, count = 0;
    for (size_t i = 0; i < manual->count; i++) {
        const size_t rank = citation_rank(&manual->chapters[i], kind, number);
        if (rank < SIZE_MAX) {
            count++;
        }
        if (rank < least) {
            shown = &manual->chapters[i];
            least = rank;
        }
    }
    if (!shown) {
        return error_set(err, "no page mentions %s %.20s; 'apropos %s' lists those that cite one",
                         kind, number, kind);
    }
    chapter_write(shown, page);
    if (count > 1) {
        page->part(page, PAGE_HEADING, "See also");
    }
    for (const struct chapter *other = manual->chapters; other < manual->chapters + manual->count;
         other++) {
        if (other != shown && citation_rank(other, kind, number) < SIZE_MAX) {
            char *title = chapter_title(other), *term = text_format("help %s", title);
            page->entry(page, term, other->summary);
            free(term);
            free(title);
        }
    }
    return true;
}

/* Writes the page on one subject of a command, as in `help generate margin`. */
static bool write_subject(const struct call *call, struct page *page, struct error *err)
{
    const char *owner = call->arguments[0].text;
    const char *name = call->arguments[1].text;
    const struct command *command = command_find(call->session->commands, span_of(owner), true);
    const struct word_spec *word = command ? command_subject_word(command) : NULL;
    size_t index = 0;
    if (!word) {
        return error_set(err, "there is no page on '%.60s %.60s'; 'apropos' searches for the words",
                         owner, name);
    }
    if (!word_spec_index(word, name, &index, err)) {
        return false;
    }
    const struct chapter chapter = chapter_of_subject(command, index);
    chapter_write(&chapter, page);
    return true;
}

/* Shows the source of the user's function or randomizer called `name`. A learner or a generator is
 * not shown here, because it has a page among the built-in ones. */
static bool write_function(const struct session *session, const char *name, struct page *page)
{
    const struct routine *routine = library_find(session->library, name_of(name));
    const bool found = routine && !routine_takes_options(routine->definition->kind);
    if (found) {
        page->part(page, PAGE_HEADING, "Your own definition");
        page->part(page, PAGE_EXAMPLE, routine->definition->source);
    }
    return found;
}

/* The name of the page for `word`. Some words that the manual uses have no page of their own. */
static const char *page_for(const char *word)
{
    static const struct {
        const char *word, *page;
    } pages[] = {
        {"study", "experiments"}, {"session", "the session"}, {"scripting", "the language"},
        {"lessons", "demo"},      {"results", "verify"},      {"learners", "methods"},
        {"epsilon", "eps"}};
    for (size_t i = 0; i < COUNT_OF(pages); i++) {
        if (strcmp(pages[i].word, word) == 0) {
            return pages[i].page;
        }
    }
    return word;
}

static bool write_help(const struct manual *manual, const struct call *call, struct page *page,
                       struct error *err)
{
    if (call->argument_count == 0) {
        write_beginning(page);
        return true;
    }
    if (call->argument_count > 2) {
        return error_set(err, "there is no page on those words; 'apropos' searches for them");
    }
    if (call->argument_count > 1) {
        const char *kind = call->arguments[0].text, *number = call->arguments[1].text;
        if (search_is_kind(kind) && search_is_number(number)) {
            return write_cited(manual, kind, number, page, err);
        }
        return write_subject(call, page, err);
    }
    const char *asked = call->arguments[0].text;
    const struct command *command = command_find(call->session->commands, span_of(asked), true);
    const char *name = command ? command->name : page_for(asked);
    if (write_function(call->session, asked, page)) {
        return true;
    }
    if (strcmp(asked, "all") == 0) {
        write_overview(manual, page);
        return true;
    }
    if (write_named(manual, name, page)) {
        return true;
    }
    if (write_index(manual, name, page)) {
        return true;
    }
    if (write_option(manual, name, page)) {
        return true;
    }
    return refuse_topic(manual, name, err);
}

/* Writes the glossary's definition of the words of `call`, if it has one. */
static bool write_term(const struct call *call, struct page *page)
{
    struct text words = {0};
    for (size_t i = 0; i < call->argument_count; i++) {
        text_printf(&words, "%s%s", i > 0 ? " " : "", call->arguments[i].text);
    }
    struct glossary glossary = glossary_open();
    const struct term *term = glossary_find(&glossary, text_string(&words));
    const bool wants_index = glossary.count > 0 && ascii_same(text_string(&words), "glossary");
    const bool found = wants_index || term;
    if (wants_index) {
        glossary_write_index(&glossary, page);
    } else if (term) {
        term_write(term, page);
    }
    glossary_free(&glossary);
    text_free(&words);
    return found;
}

static bool help(struct call *call, struct error *err)
{
    struct pager pager;
    report_open_pager(call->session, &pager);
    struct manual manual = manual_open(call->session->commands);
    struct screen_page screen = screen_page_for(&pager.printer);
    struct error unneeded = {0}; /* a term need not also be a command, a method or an option */
    const bool defined = write_term(call, &screen.page);
    const bool explained = write_help(&manual, call, &screen.page, defined ? &unneeded : err);
    screen_page_close(&screen);
    manual_free(&manual);
    pager_close(&pager);
    return defined || explained;
}

/* Offers every chapter's name for Tab completion of the first word. */
static void offer_topics(struct completions *completions)
{
    struct manual manual = manual_open(completions->session->commands);
    for (size_t i = 0; i < manual.count; i++) {
        completions_explain(completions, manual.chapters[i].name, "", manual.chapters[i].summary);
    }
    manual_free(&manual);
    struct glossary glossary = glossary_open();
    for (size_t i = 0; i < glossary.count; i++) {
        if (!strchr(glossary.terms[i].names[0], ' ')) {
            completions_explain(completions, glossary.terms[i].names[0], "",
                                glossary.terms[i].summary);
        }
    }
    glossary_free(&glossary);
}

/* Offers the subjects of the command that the first word names, for Tab completion of the
 * second. */
static void offer_subjects(struct completions *completions)
{
    const struct command *owner =
        command_find(completions->session->commands, completions->previous, false);
    const struct word_spec *word = owner ? command_subject_word(owner) : NULL;
    struct subject subject;
    for (size_t i = 0; word && word->catalog->get(i, &subject); i++) {
        completions_explain(completions, subject.name, "", subject.summary);
    }
}

const struct command command_help = {
    .name = "help",
    .group = GROUP_BASICS,
    .usage = "help [TOPIC [SUBJECT]]",
    .summary = "explain a command, a method, an option, a term or the language",
    .manual =
        "'help' alone shows the commands to begin with, and 'help all' names every page. A page "
        "opens with an example that works in a new session. In its usage line, words in capitals "
        "are for you to fill in, and words in [brackets] may be left out. If two pages share a "
        "name, put the command first, as in 'help generate margin'.\n\n"
        "'help halfspace' or 'help differential privacy' defines a term, and 'help glossary' "
        "lists the terms. 'help commands', 'help methods' and the other headings of 'help all' "
        "give one line on each of their pages. 'help theorem 21', 'help lemma 13' and 'help "
        "algorithm 5' find a page by its number in the paper.\n\n"
        "At the prompt, a long page is shown by the program in $PAGER, usually less. There, space "
        "shows more and q returns to the prompt.",
    .example = "help learn\n"
               "help selftrain\n"
               "help eps",
    .words = {{"TOPIC", WORD_TEXT, NEED_OPTIONAL, .offer = offer_topics,
               .choices = OPTION_CHOICES("all", "commands", "generators", "glossary", "methods")},
              {"SUBJECT", WORD_TEXT, NEED_OPTIONAL, .offer = offer_subjects, .repeats = true}},
    .unrecorded = true,
    .run = help,
};
