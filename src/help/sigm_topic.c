/* The text of `help sigm`. */
#include "help/sigm_topic.h"

#include "base/options.h"

static void write_sigm(struct page *page)
{
    page->part(page, PAGE_PROSE,
               "SIGM is the stochastic intermediate gradient method of Dvurechensky and Gasnikov, "
               "and is Algorithm 7 of Su, Xu and Wang. It minimises a smooth convex function over "
               "the unit ball, from noisy gradients. The server uses it in 'hinge' and "
               "'logistic', and their listings end with it. One step of a run is one turn of its "
               "loop, and sets these variables.");
    page->entry(page, "z",
                "the point that the earlier gradients favour: -S/beta, projected onto the ball");
    page->entry(page, "x", "where the gradient is taken: eta z + (1 - eta) y");
    page->entry(page, "G", "the noisy gradient there");
    page->entry(page, "x_hat", "z - (alpha/beta) G, projected");
    page->entry(page, "y", "the answer, which moves the share alpha/A of the way to x_hat");
    page->entry(
        page, "alpha, A, S",
        "this gradient's weight, the sum of the weights, and the weighted sum of the gradients");
    page->entry(page, "beta",
                "what the step is divided by; it grows with the number of steps and with the "
                "gradients' noise");
    page->part(
        page, PAGE_PROSE,
        "The paper leaves the sequences open. With order= q, a = 2^((2q-1)/2) and b = "
        "2^((5-2q)/4) q^((1-2q)/2), turn k = 0, 1, ... has alpha = ((k+1+q)/q)^(q-1)/a, eta = "
        "1/(a alpha) and beta = L + b noise (k+q+1)^((2q-1)/2). At the usual q = 1, eta is 1, so "
        "x = z, and y is the plain mean of the points so far.\n\n"
        "Much noise makes beta large, and so the steps short. y then points the right way long "
        "before it is long, and a run can end with a small test error and a large loss.");
}

const struct language_topic topic_sigm = {
    .name = "sigm",
    .summary = "the optimiser inside hinge and logistic (Algorithm 7)",
    .also = OPTION_CHOICES("SIGM"),
    .write = write_sigm,
    .example = "generate sphere d=2 n=1000\n"
               "start hinge order=2\n"
               "step 2\n"
               "trace\n"
               "inspect x y z G alpha beta",
};
