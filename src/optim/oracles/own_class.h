/* A user's own class: their function rule(x, p), with each row of the matrix params= as p. */
#ifndef NLDP_OPTIM_ORACLES_OWN_CLASS_H
#define NLDP_OPTIM_ORACLES_OWN_CLASS_H

#include "data/models/rule.h"
#include "optim/oracles/classes.h"

/* The type record of the classes that one rule makes. */
struct own_class {
    struct class_type type;
    struct rule *rule;
};

/* Returns the type record for `rule`, which it borrows. */
struct own_class own_class_of(struct rule *rule);

#endif
