/* The options that choose a class of hypotheses and its oracle. */
#ifndef NLDP_LEARN_CENTRAL_CLASS_H
#define NLDP_LEARN_CENTRAL_CLASS_H

#include "learn/learner.h"
#include "optim/oracles/oracle.h"

/* class= chooses the hypotheses, and oracle= how the best of them is found. For linear functions,
 * bound= limits the norm of the weights and loss= chooses the loss. A learner lists the classes'
 * own options by including optim/oracles/class_options.def in its table. */
extern const struct option_spec class_option_class, class_option_oracle, class_option_bound,
    class_option_loss;

/* The choices of loss=, and the loss that loss=huber names. */
extern const char *const class_loss_choices[];
extern const struct loss class_loss_huber;

/* The rules of a learner that takes class=: each class's options apply only with that class. */
extern const struct option_rule class_rule_own, class_rule_params, class_rule_real_valued,
    class_rule_heuristic, class_rule_grid;
#define CLASS_RULES                                                                                \
    &class_rule_own, &class_rule_params, &class_rule_real_valued, &class_rule_heuristic,           \
        &class_rule_grid

/* Returns the type of class that class= names, or else the default for the data. */
const struct class_type *class_type_asked(const struct learner_setup *setup);

/* Returns what class_type_asked does, except that trees replace stumps as the default where n·ε is
 * large enough for them and their oracle is quick. No private row has a say in that. */
const struct class_type *class_type_for_ftpl(const struct learner_setup *setup);

/* Says whether `settings` name class=tree, or name no class but give an option of trees. */
bool class_asks_for_trees(const struct settings *settings);

/* Fills in `class` as a class of this `type`, from the learner's other options, and `loss` with the
 * loss that its oracle minimises. That is the 0-1 loss, unless the type is real-valued. Fails if
 * the type or its options do not suit the data. */
MUST_CHECK bool class_read(const struct learner_setup *setup, const struct class_type *type,
                           struct hypothesis_class *class, struct loss *loss, struct error *err);

/* Returns the name of `loss` for a sentence, such as "0-1" or "squared". The name is a constant. */
const char *class_loss_name(const struct loss *loss);

#endif
