/* The two losses that Su, Xu and Wang name as well behaved, and the list of all the losses. */
#include "learn/public/margin_loss.h"

#include "data/models/loss.h"
#include "privacy/randomizers/randomizer.h"

#include <math.h>
#include <string.h>

/* ℓ(u) = log(1 + e^(-u)). */
static bool logistic_slopes(const struct margin_loss *self, const double *margins, size_t count,
                            double *slopes, struct error *err)
{
    (void)self;
    (void)err;
    for (size_t i = 0; i < count; i++) {
        slopes[i] = sigmoid(-margins[i]);
    }
    return true;
}

/* ℓ(u) = e^(-u). */
static bool exp_slopes(const struct margin_loss *self, const double *margins, size_t count,
                       double *slopes, struct error *err)
{
    (void)self;
    (void)err;
    for (size_t i = 0; i < count; i++) {
        slopes[i] = exp(-margins[i]);
    }
    return true;
}

enum { BUILT_IN = 2 };

static const struct margin_loss built_in[BUILT_IN] = {
    {"logistic", NULL, "  g = the mean of -y(x - ⟨w,x⟩w)/(σ(1 + exp(y⟨w,x⟩/σ)))",
     "  g = the mean of -y·x/(σ(1 + exp(y⟨w,x⟩/σ)))", logistic_slopes},
    {"exp", NULL, "  g = the mean of -y(x - ⟨w,x⟩w)·exp(-y⟨w,x⟩/σ)/σ",
     "  g = the mean of -y·x·exp(-y⟨w,x⟩/σ)/σ", exp_slopes},
};

const char *margin_loss_names[BUILT_IN + MOST_SCRIPTED + 1] = {"logistic", "exp"};
static struct referent_finder *own_losses;

const struct margin_loss *margin_loss_built_in(const char *name)
{
    for (size_t i = 0; i < BUILT_IN; i++) {
        if (strcmp(built_in[i].name, name) == 0) {
            return &built_in[i];
        }
    }
    return NULL;
}

static struct referent look_up(const char *name)
{
    const struct margin_loss *loss = margin_loss_built_in(name);
    if (loss) {
        return (struct referent){.loss = loss};
    }
    return own_losses->find(own_losses, name);
}

const struct option_spec option_margin_loss = {
    "loss",
    .type = OPTION_CHOICE,
    .choices = margin_loss_names,
    .look_up = look_up,
    .help = "the loss that self-training puts on a row's margin; it may be your own function of "
            "one number",
};

const struct margin_loss *margin_loss_of(const struct settings *settings)
{
    const struct margin_loss *loss = settings_referent(settings, &option_margin_loss).loss;
    return loss ? loss : &built_in[0];
}

void margin_losses_offer(struct referent_finder *finder, const char *const *names, size_t count)
{
    own_losses = finder;
    for (size_t i = 0; i < MOST_SCRIPTED; i++) {
        margin_loss_names[BUILT_IN + i] = i < count ? names[i] : NULL;
    }
}
