/* The three oracles for halfspaces, among which halfspace.c chooses. */
#ifndef NLDP_OPTIM_ORACLES_HALFSPACE_H
#define NLDP_OPTIM_ORACLES_HALFSPACE_H

#include "optim/oracles/oracle_type.h"

extern const struct oracle_type oracle_plane, oracle_grid, oracle_sgd;

#endif
