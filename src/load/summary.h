/* The few lines in which `load` says what it decided. */
#ifndef NLDP_LOAD_SUMMARY_H
#define NLDP_LOAD_SUMMARY_H

#include "data/dataset.h"
#include "formats/read.h"

/* What the summary needs to know that the data set does not record. It starts as {0}, and the
 * loader frees the texts. */
struct load_facts {
    struct text files;          /* two lines about each file */
    struct text guess;          /* a line that says that the label was guessed, or empty */
    struct text notes;          /* lines about values that stand out, or empty */
    size_t unlabelled, clipped; /* rows without a label, and labels outside range= */
};

/* Adds to `facts` the size of the file `name`, which holds `part`, and how it was read. */
void load_note_file(struct load_facts *facts, enum part part, const char *name,
                    const struct contents *contents);

/* Returns the summary of `data`, which was just loaded and split. The caller frees it. */
char *load_summary(const struct dataset *data, const struct load_facts *facts);

#endif
