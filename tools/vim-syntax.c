/* Writes Vim's syntax file for .nldp scripts, from the tables that the interpreter reads. */
#include "commands/commands.h"
#include "lang/syntax/statement.h"
#include "lang/value/functions.h"

#include <stdlib.h>

static const char fixed_rules[] =
    "syntax match nldpOption /\\s\\zs[a-z][a-z_.]*\\ze=[^= ]/\n"
    "syntax match nldpNumber /\\<\\d\\+\\(\\.\\d*\\)\\=\\([eE][-+]\\=\\d\\+\\)\\=[kM]\\=\\>/\n"
    "syntax match nldpFilled /{[^{}]*}/ contained\n"
    "syntax region nldpString start=/\"/ skip=/\\\\./ end=/\"/ contains=nldpFilled\n"
    "syntax region nldpString start=/'/ end=/'/ oneline\n"
    "syntax match nldpComment /#.*/ contains=@Spell\n"
    "highlight default link nldpKeyword Keyword\n"
    "highlight default link nldpCommand Statement\n"
    "highlight default link nldpSubject Type\n"
    "highlight default link nldpFunction Function\n"
    "highlight default link nldpConstant Constant\n"
    "highlight default link nldpOption Identifier\n"
    "highlight default link nldpNumber Number\n"
    "highlight default link nldpFilled Special\n"
    "highlight default link nldpString String\n"
    "highlight default link nldpComment Comment\n"
    "let b:current_syntax = 'nldp'\n";

static void write_subjects(const struct catalog *catalog)
{
    struct subject subject;
    for (size_t i = 0; catalog->get(i, &subject); i++) {
        printf("syntax match nldpSubject /\\<%s\\>[=(]\\@!/\n", subject.name);
    }
}

int main(void)
{
    puts("\" Highlighting for nldp's scripts.\nif exists('b:current_syntax')\n    finish\nendif");
    for (const char *const *word = keywords; *word; word++) {
        printf("syntax keyword nldpKeyword %s\n", *word);
    }
    for (enum routine_kind kind = ROUTINE_RANDOMIZER; kind < ROUTINE_KINDS; kind++) {
        printf("syntax match nldpKeyword /\\<%s\\ze\\s\\+\\h/\n", routine_words[kind]);
    }
    for (const struct constant *constant = constants; constant->name; constant++) {
        printf("syntax keyword nldpConstant %s\n", constant->name);
    }
    write_subjects(&catalog_learners);
    write_subjects(&catalog_generators);
    /* Elsewhere than at the start of a statement or after `=`, the same word may be a variable. */
    for (const struct command *const *command = all_commands; *command; command++) {
        printf("syntax match nldpCommand /\\(^\\s*\\|;\\s*\\|= \\)\\@<=%s\\>\\(\\s*=\\)\\@!/\n",
               (*command)->name);
    }
    for (const struct function *function = functions; function->name; function++) {
        printf("syntax match nldpFunction /\\<%s\\ze(/\n", function->name);
    }
    fputs(fixed_rules, stdout);
    return fflush(stdout) != 0 || ferror(stdout) ? EXIT_FAILURE : EXIT_SUCCESS;
}
