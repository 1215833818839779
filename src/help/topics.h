/* The pages of the manual that are about the language itself. */
#ifndef NLDP_HELP_TOPICS_H
#define NLDP_HELP_TOPICS_H

#include "help/page.h"

/* One page about the language, such as `help syntax`. */
struct language_topic {
    const char *name;
    const char *summary;
    const char *const *also;          /* other words that lead to this page; may be NULL */
    void (*write)(struct page *page); /* writes the text between the title and the example */
    const char *example;
};

/* All the topics, ended by an entry without a name. */
extern const struct language_topic language_topics[];

#endif
