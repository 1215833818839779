/* Reading statements one at a time, from a file, a pipe or the prompt.
 * A line is asked for only when the statement needs it. */
#ifndef NLDP_LANG_SYNTAX_PARSER_H
#define NLDP_LANG_SYNTAX_PARSER_H

#include "lang/syntax/simple_statement.h"

/* Reads the next statement, with its whole block, into `*statement`. After READ_LINE the caller
 * frees the statement. After READ_FAILED the mistake is at parser->scanner.fault in parser->line,
 * and the caller must call parser_reset before it reads on. */
MUST_CHECK enum read_result parser_next(struct parser *parser, struct statement **statement,
                                        struct error *err);

/* Makes `parser` forget the rest of its line and its open blocks. This releases the line, so call
 * it when you have finished with a parser too. */
void parser_reset(struct parser *parser);

#endif
