/* The random numbers that a script draws. */
#include "lang/value/draws.h"

#include "lang/value/arithmetic.h"
#include "numeric/stream.h"

void draws_open(struct draws *draws, const struct random_key *key, uint64_t nonce)
{
    draws->key = *key;
    draws->nonce = nonce;
    draws->drawn = draws->uniforms.end = draws->normals.end = 0;
}

/* Writes the next `count` draws to `out`: standard normals under `normal`, and otherwise
 * noise uniforms. A script may use any draw as noise, so all have the long tails that noise needs.
 */
static void fill(struct draws *draws, bool normal, size_t count, double *out)
{
    void (*const read)(const struct random_key *, uint64_t, uint64_t, size_t, double *) =
        normal ? random_noise_normals : random_noise_uniforms;
    const uint64_t nonce = 2 * draws->nonce + normal;
    if (count >= DRAWS_BLOCK) {
        read(&draws->key, nonce, draws->drawn, count, out);
        draws->drawn += count;
        return;
    }
    struct draws_block *block = normal ? &draws->normals : &draws->uniforms;
    for (size_t i = 0; i < count; i++, draws->drawn++) {
        const uint64_t first = draws->drawn - draws->drawn % DRAWS_BLOCK;
        if (block->end != first + DRAWS_BLOCK) {
            read(&draws->key, nonce, first, DRAWS_BLOCK, block->items);
            block->end = first + DRAWS_BLOCK;
        }
        out[i] = block->items[draws->drawn - first];
    }
}

struct value *draws_uniforms(struct draws *draws, size_t count, struct error *err)
{
    struct value *result = value_blank(count, 0, err);
    if (result) {
        fill(draws, false, count, result->numbers);
    }
    for (size_t i = 0; result && i < count; i++) {
        result->numbers[i] = random_plain_uniform(result->numbers[i]);
    }
    return result;
}

/* Draws standard normals or uniforms, as many as `arguments` ask for. The first `parameters` of
 * those are the distribution's, and a count may follow them. */
static struct value *standard(struct draws *draws, bool normal, struct value *const *arguments,
                              size_t parameters, struct error *err)
{
    struct shape shape;
    if (!shape_of((struct value *[]){arguments[0], parameters > 1 ? arguments[1] : NULL, NULL},
                  &shape, err)) {
        return NULL;
    }
    size_t count = shape.width;
    if (arguments[parameters] &&
        !value_need_count(arguments[parameters], "the count of draws", &count, err)) {
        return NULL;
    }
    if (shape.width != 1 && shape.width != count) {
        error_set(err, "%s parameters cannot make %s draws", format_count(shape.width).text,
                  format_count(count).text);
        return NULL;
    }
    struct value *result = value_blank(count, 0, err);
    if (result) {
        fill(draws, normal, count, result->numbers);
    }
    return result;
}

/* Fails unless each number in `parameter` is from 0 to `most`. A missing number passes. */
static bool check_range(const struct value *parameter, const char *what, double most,
                        struct error *err)
{
    for (size_t i = 0; i < parameter->count; i++) {
        if (parameter->numbers[i] < 0 || parameter->numbers[i] > most) {
            return error_set(err, "%s is %s, not %s", what, most == 1 ? "from 0 to 1" : "0 or more",
                             format_number(parameter->numbers[i], 10).text);
        }
    }
    return true;
}

/* Draws numbers of scale 1, and multiplies them by the first argument. They are made from uniforms
 * by `quantile`, or are normal if that is NULL. Messages call the scale `what`. */
static struct value *scaled(struct draws *draws, double (*quantile)(double), const char *what,
                            struct value *const *arguments, struct error *err)
{
    const struct value *scale = arguments[0];
    if (!check_range(scale, what, INFINITY, err)) {
        return NULL;
    }
    struct value *result = standard(draws, !quantile, arguments, 1, err);
    for (size_t i = 0; result && i < result->count; i++) {
        const double unit = quantile ? quantile(result->numbers[i]) : result->numbers[i];
        result->numbers[i] = scale->numbers[paired(scale, i)] * unit;
    }
    return result;
}

struct value *draw_normal(struct draws *draws, struct value *const *arguments, struct error *err)
{
    return scaled(draws, NULL, "the sd of normal(sd, count)", arguments, err);
}

struct value *draw_laplace(struct draws *draws, struct value *const *arguments, struct error *err)
{
    return scaled(draws, laplace_quantile, "the scale of laplace(scale, count)", arguments, err);
}

struct value *draw_exponential(struct draws *draws, struct value *const *arguments,
                               struct error *err)
{
    return scaled(draws, exponential_quantile, "the mean of exponential(mean, count)", arguments,
                  err);
}

struct value *draw_uniform(struct draws *draws, struct value *const *arguments, struct error *err)
{
    struct value *result = standard(draws, false, arguments, 2, err);
    for (size_t i = 0; result && i < result->count; i++) {
        const double low = arguments[0]->numbers[paired(arguments[0], i)];
        const double high = arguments[1]->numbers[paired(arguments[1], i)];
        if (low > high) {
            error_set(err, "in uniform(low, high, count), %s is above %s",
                      format_number(low, 10).text, format_number(high, 10).text);
            value_release(result);
            return NULL;
        }
        result->numbers[i] = low + (high - low) * random_plain_uniform(result->numbers[i]);
    }
    return result;
}

struct value *draw_bernoulli(struct draws *draws, struct value *const *arguments, struct error *err)
{
    if (!check_range(arguments[0], "the p of bernoulli(p, count)", 1, err)) {
        return NULL;
    }
    struct value *result = standard(draws, false, arguments, 1, err);
    for (size_t i = 0; result && i < result->count; i++) {
        result->numbers[i] = random_plain_uniform(result->numbers[i]) <
                             arguments[0]->numbers[paired(arguments[0], i)];
    }
    if (result) {
        result->role = ROLE_TRUTHS;
    }
    return result;
}
