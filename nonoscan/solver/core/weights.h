/* Line logic with weights instead of bits: not whether a cell can have a value, but how likely. */
#ifndef NONOSCAN_WEIGHTS_H
#define NONOSCAN_WEIGHTS_H

#include "chain.h"

enum {
    MARGIN = 2, /* states of weight 0 at each end of the chain, since a move goes up to 2 far */
    MAX_STATES = 2 * MAX_LENGTH + 1 + 2 * MARGIN,
};

/* Room for weighing one line. It is too large for the stack. */
typedef struct {
    double prior[MAX_LENGTH][MAX_VALUES];      /* in: the weight of each cell's values */
    double likelihood[MAX_LENGTH][MAX_VALUES]; /* out: what the other cells and the clue say */

    int state_count;
    int value[MAX_STATES];
    double stays[MAX_STATES], jumps[MAX_STATES]; /* 1 where that move may leave the state */
    int first[MAX_LENGTH], last[MAX_LENGTH];     /* the states that each cell can be in */
    double from_start[MAX_LENGTH * MAX_STATES];
} Scales;

/* The clue must fit its line. Returns the work done, in steps. */
int weigh_line(Scales *scales, const Chain *chain);

/* Make the weights add up to 1, unless all are 0. */
void normalize(double *weights, int count);

#endif
