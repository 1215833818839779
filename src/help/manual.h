/* The manual: a page for each topic, command and subject, all made from their tables. */
#ifndef NLDP_HELP_MANUAL_H
#define NLDP_HELP_MANUAL_H

#include "help/topics.h"
#include "lang/command/command.h"

/* One page of the manual. The page of a topic has `topic` set, and the page of a command has
 * `command`. The page of a subject, such as a method, has `catalog` and `subject`, and its
 * `command` is the first command that can name the subject. */
struct chapter {
    const char *name;
    const char *summary;
    const struct language_topic *topic;
    const struct command *command;
    const struct catalog *catalog;
    struct subject subject;
};

/* The table of contents. */
struct manual {
    struct chapter *chapters; /* the commands by group, the topics, and the subjects by catalog */
    size_t count;
};

/* Lists the pages of the topics, of `commands` and of their subjects. The caller gives the result
 * to manual_free. */
struct manual manual_open(const struct command *const *commands);

/* Frees the list of chapters in `manual`. */
void manual_free(struct manual *manual);

/* The chapter of subject number `index` of `command`, which must have subjects. Past the last
 * subject, the chapter's name is NULL. */
struct chapter chapter_of_subject(const struct command *command, size_t index);

/* The words after `help` that lead to `chapter` and no other page: "print", or "learn hinge". The
 * caller frees them. */
char *chapter_title(const struct chapter *chapter);

/* Writes the whole of `chapter` to `page`. */
void chapter_write(const struct chapter *chapter, struct page *page);

/* Writes the entry of the option `spec` to `page`: its name, its help, its values and its
 * default. */
void manual_write_option(const struct option_spec *spec, struct page *page);

/* The heading of a `group` of commands, such as "Data", as a constant string. */
const char *group_title(enum command_group group);

#endif
