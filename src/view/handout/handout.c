/* Laying out the transcript as a page: its blocks, its folds and its figures. */
#include "view/handout/handout.h"

#include "base/memory.h"
#include "base/outfile.h"
#include "view/handout/markup.h"
#include "view/plot/plot.h"

#include <stdlib.h>
#include <string.h>

static const struct markup *markup_for(const char *path)
{
    if (path_has_extension(path, markup_html.extension)) {
        return &markup_html;
    }
    if (path_has_extension(path, markup_markdown.extension)) {
        return &markup_markdown;
    }
    return NULL;
}

bool handout_takes_path(const char *path)
{
    return markup_for(path) != NULL;
}

/* Whether `entry` is a command or its output, which a page shows as they looked in the terminal. */
static bool is_session(const struct entry *entry)
{
    return entry->kind == ENTRY_COMMAND || entry->kind == ENTRY_OUTPUT;
}

static bool is_blank(const struct entry *entry)
{
    const char *words = text_string(&entry->text);
    return !entry->cut && words[strspn(words, " \n")] == '\0';
}

/* Runs the script of each figure. The SVG of entry i goes in pictures[i]. */
static bool draw_figures(const struct handout *handout, struct text *pictures, struct error *err)
{
    const struct entry *entries = transcript()->entries;
    for (size_t i = 0; i < handout->entries; i++) {
        if (entries[i].kind != ENTRY_FIGURE) {
            continue;
        }
        if (!progress_report(handout->progress, "drawing the figures", (double)i,
                             (double)handout->entries, err) ||
            !plot_render(&entries[i].text, &pictures[i], err)) {
            return false;
        }
    }
    return true;
}

/* Adds figure `number`, counted from 1, to `page`. If the format links to its figures, this also
 * writes the figure's file. */
static bool add_figure(struct text *page, const struct handout *handout, const struct entry *entry,
                       const struct text *picture, size_t number, struct error *err)
{
    const struct markup *markup = markup_for(handout->path);
    const int stem = (int)(strlen(handout->path) - strlen(markup->extension));
    char *path = text_format("%.*s-%zu.svg", stem, handout->path, number);
    const char *slash = strrchr(path, '/'), *name = slash ? slash + 1 : path;
    markup->figure(page, markup->links_figures ? name : text_string(picture),
                   entry->caption ? entry->caption : "a plot");
    bool ok = true;
    if (markup->links_figures) {
        ok = outfile_write(path, text_string(picture), picture->length, err);
    }
    free(path);
    return ok;
}

/* Adds the transcript's entries to `page`. What lies between one pause and the next is a fold: it
 * is hidden until the reader clicks "Go on", or the caption of a question's pause. Both formats
 * fold with HTML's <details>. */
static bool add_entries(struct text *page, const struct handout *handout,
                        const struct text *pictures, struct error *err)
{
    const struct markup *markup = markup_for(handout->path);
    const struct entry *entries = transcript()->entries;
    const char *opener = NULL; /* of the fold that is about to start */
    bool ok = true, folded = false;
    for (size_t i = 0, end = 1, figures = 0; ok && i < handout->entries; i = end++) {
        const struct entry *entry = &entries[i];
        if (entry->kind == ENTRY_PAUSE && !opener) {
            opener = entry->caption ? entry->caption : "Go on";
        }
        if (is_blank(entry)) {
            continue;
        }
        if (opener) {
            text_printf(page, "%s<details><summary>%s</summary>\n\n", folded ? "</details>\n" : "",
                        opener);
            folded = true;
            opener = NULL;
        }
        if (is_session(entry)) {
            while (end < handout->entries && is_session(&entries[end]) &&
                   !is_blank(&entries[end])) {
                end++;
            }
            markup->session(page, entry, end - i);
        } else if (entry->kind == ENTRY_TABLE) {
            markup->table(page, entry);
        } else if (entry->kind == ENTRY_FIGURE) {
            ok = add_figure(page, handout, entry, &pictures[i], ++figures, err);
        } else {
            markup->paragraph(page, entry->kind, text_string(&entry->text));
        }
    }
    text_add(page, folded ? "</details>\n\n" : "");
    return ok;
}

bool handout_write(const struct handout *handout, struct error *err)
{
    const struct markup *markup = markup_for(handout->path);
    struct text *pictures = xcalloc(handout->entries + 1, sizeof *pictures), page = {0};
    markup->head(&page, handout->title);
    bool ok = draw_figures(handout, pictures, err) && add_entries(&page, handout, pictures, err);
    if (transcript()->full) {
        markup->paragraph(&page, ENTRY_WARNING, "The rest was too long to keep.");
    }
    markup->foot(&page, handout->footer);
    if (ok) {
        ok = outfile_write(handout->path, text_string(&page), page.length, err);
    }
    for (size_t i = 0; i < handout->entries; i++) {
        text_free(&pictures[i]);
    }
    free(pictures);
    text_free(&page);
    return ok;
}
