/* The block that is being typed at the prompt. */
#include "shell/block.h"

#include "base/memory.h"
#include "lang/interp/bare.h"
#include "lang/session/evaluate.h"
#include "shell/history.h"

#include <string.h>

static void keep_line(struct block_watcher *self, const char *line)
{
    text_printf(&((struct typed_block *)self)->good, "%s\n", line);
}

/* Refuses a line such as `pritn x`, which is neither a command nor an expression. The interpreter
 * would refuse it too, but only once the block had ended and had half run. */
static bool vet_statement(struct block_watcher *self, const struct statement *statement,
                          struct span *fault, struct error *err)
{
    struct session *session = ((struct typed_block *)self)->session;
    if (statement->kind != STATEMENT_BARE) {
        return true;
    }
    struct expression *expression = parse_text(session, statement->span, err);
    if (expression) {
        expression_free(expression);
        return true;
    }
    session_clear_fault(session);
    const bool passed = bare_refuse(session, statement, err);
    *fault = session->fault.span;
    return passed;
}

static void finish_statement(struct block_watcher *self)
{
    block_close((struct typed_block *)self);
}

struct typed_block block_open(struct session *session, const char *history)
{
    return (struct typed_block){
        {keep_line, vet_statement, finish_statement}, .session = session, .history = history};
}

/* How many levels to indent `text` by. Text that has its own indent, or is a paste, gets none. */
static size_t levels_for(const char *text, size_t depth)
{
    struct scanner scanner = scanner_over(span_of(text));
    const struct span first = scanner_name(&scanner);
    if (depth == 0 || !*text || first.start > text || strchr(text, '\n')) {
        return 0;
    }
    return span_is(first, "end") || span_is(first, "else") ? depth - 1 : depth;
}

char *block_add(struct typed_block *block, const char *text, size_t depth)
{
    char *indented = text_format("%*s%s", 4 * (int)levels_for(text, depth), "", text);
    if (block->entry.length == 0) {
        text_add(&block->entry, text_string(&block->good));
    }
    text_printf(&block->entry, "%s\n", indented);
    block->drafts += history_add_draft(text);
    return indented;
}

char *block_rewind(struct typed_block *block, const char *mistyped)
{
    block->drafts += history_add_draft(mistyped + strspn(mistyped, " \t"));
    text_clear(&block->entry);
    text_add(&block->entry, text_string(&block->good));
    return text_take(&block->good);
}

void block_close(struct typed_block *block)
{
    history_drop_drafts(block->drafts);
    block->drafts = 0;
    if (block->entry.length > 0) {
        block->entry.bytes[--block->entry.length] = '\0';
        history_remember(block->history, text_string(&block->entry));
    }
    text_free(&block->entry);
    text_free(&block->good);
}
