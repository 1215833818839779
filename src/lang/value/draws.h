/* The random numbers that a script draws. */
#ifndef NLDP_LANG_VALUE_DRAWS_H
#define NLDP_LANG_VALUE_DRAWS_H

#include "lang/value/value.h"
#include "numeric/random.h"

enum { DRAWS_BLOCK = 16 };

struct draws_block {
    uint64_t end; /* the position after its last item; 0 while it is empty */
    double items[DRAWS_BLOCK];
};

/* Draw number i is item i of a sequence of uniforms, or of one of normals. So `drawn` is all of its
 * state, and a list of draws is the same as that many single ones. It may be copied. */
struct draws {
    struct random_key key;
    uint64_t nonce, drawn;
    struct draws_block uniforms, normals;
};

/* Costs nothing until the first draw. `nonce` is below 2^63, such as a user's number. */
void draws_open(struct draws *draws, const struct random_key *key, uint64_t nonce);

/* A parameter may be a list, with an item for each draw, and a count may follow the parameters. */
typedef struct value *draw_body(struct draws *draws, struct value *const *arguments,
                                struct error *err);
draw_body draw_normal, draw_laplace, draw_exponential, draw_uniform, draw_bernoulli;

#endif
