/* The random numbers that a script draws. */
#ifndef NLDP_LANG_VALUE_DRAWS_H
#define NLDP_LANG_VALUE_DRAWS_H

#include "lang/value/value.h"
#include "numeric/random.h"

enum { DRAWS_BLOCK = 16 };

/* A few items of one random sequence, kept so that single draws need not each run the generator. */
struct draws_block {
    uint64_t end; /* the position after its last item; 0 while it is empty */
    double items[DRAWS_BLOCK];
};

/* The random numbers of one script, or of one user's device. Draw number i is item i of a sequence
 * of uniforms, or item i of a sequence of normals, as the script asks. So `drawn` is all the state
 * that matters, and drawing a list gives the same numbers as drawing one at a time. It may be
 * copied.
 *
 * A struct stream counts its uniforms and its normals apart, and so gives other numbers. A script
 * needs the single count, which a saved session records as `seed drawn=`. */
struct draws {
    struct random_key key;
    uint64_t nonce, drawn;
    struct draws_block uniforms, normals;
};

/* Starts `draws` at the first draw of the sequences that `key` and `nonce` name. `nonce` is below
 * 2^63, such as a user's number. Nothing is computed until the first draw. */
void draws_open(struct draws *draws, const struct random_key *key, uint64_t nonce);

/* Makes a list of the next `count` draws, each uniform between 0 and 1 and never 0. The caller
 * releases it. */
MUST_CHECK struct value *draws_uniforms(struct draws *draws, size_t count, struct error *err);

/* The body of normal, laplace, exponential, uniform or bernoulli. `arguments` has the
 * distribution's parameters, and then perhaps a count. A parameter may be a list, with an item for
 * each draw. The caller releases the result. */
typedef struct value *draw_body(struct draws *draws, struct value *const *arguments,
                                struct error *err);
draw_body draw_normal, draw_laplace, draw_exponential, draw_uniform, draw_bernoulli;

#endif
