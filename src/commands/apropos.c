/* apropos: search the manual. */
#include "base/ascii.h"
#include "help/glossary.h"
#include "help/screen_page.h"
#include "help/search.h"
#include "lang/session/diagnostics.h"
#include "lang/session/state.h"

#include <stdlib.h>

/* Whether `text`, which is freed, has every word of `call`. A number after a word such as "lemma"
 * is searched for with it, so that "lemma 2" finds neither Lemma 29 nor a stray 2. */
static bool has_all(char *text, const struct call *call)
{
    bool found = true;
    for (size_t i = 0; found && i < call->argument_count; i++) {
        const char *word = call->arguments[i].text;
        const bool cites =
            i > 0 && search_is_number(word) && search_is_kind(call->arguments[i - 1].text);
        if (cites) {
            found = search_citation(text, call->arguments[i - 1].text, word);
        } else {
            found = ascii_find(text, word);
        }
    }
    free(text);
    return found;
}

/* Where a page has the words. Pages are listed in this order. */
enum match { MATCH_TITLE, MATCH_TEXT, MATCH_NONE };

/* Says which of the two texts of a page or a term has the words of `call`, and frees both. */
static enum match match_of(char *title, char *whole, const struct call *call)
{
    const bool in_title = has_all(title, call), in_whole = has_all(whole, call);
    if (in_title) {
        return MATCH_TITLE;
    }
    return in_whole ? MATCH_TEXT : MATCH_NONE;
}

static bool apropos(struct call *call, struct error *err)
{
    (void)err;
    struct pager pager;
    report_open_pager(call->session, &pager);
    struct printer *out = &pager.printer;
    struct screen_page screen = screen_page_for(out);
    struct manual manual = manual_open(call->session->commands);
    struct glossary glossary = glossary_open();
    for (enum match match = MATCH_TITLE; match < MATCH_NONE; match++) {
        for (size_t i = 0; i < glossary.count; i++) {
            const struct term *term = &glossary.terms[i];
            if (match_of(term_text(term, false), term_text(term, true), call) == match) {
                screen.page.entry(&screen.page, term->names[0], term->summary);
            }
        }
        for (size_t i = 0; i < manual.count; i++) {
            const struct chapter *chapter = &manual.chapters[i];
            if (match_of(search_text_of(chapter, false), search_text_of(chapter, true), call) ==
                match) {
                char *title = chapter_title(chapter);
                screen.page.entry(&screen.page, title, chapter->summary);
                free(title);
            }
        }
    }
    if (screen.entry_count == 0) {
        print_text(out, INK_PLAIN, "No page mentions that; 'help all' names them all.\n");
    }
    screen_page_close(&screen);
    glossary_free(&glossary);
    manual_free(&manual);
    pager_close(&pager);
    return true;
}

const struct command command_apropos = {
    .name = "apropos",
    .group = GROUP_BASICS,
    .usage = "apropos WORD...",
    .summary = "list the help pages and terms that mention all these words",
    .manual =
        "Searches every help page, in any letter case. Pages that have the words in their name or "
        "summary are listed first. To read one, type 'help' and its name. A citation such as "
        "'lemma 29' is searched for as one phrase.",
    .example = "apropos noise\n"
               "apropos public rows\n"
               "apropos lemma 29",
    .words = {{"WORD", WORD_TEXT, .need = NEED_GIVEN, .repeats = true}},
    .unrecorded = true,
    .run = apropos,
};
