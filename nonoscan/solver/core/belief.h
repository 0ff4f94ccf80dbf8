/* A likely picture, by belief propagation. It proves nothing; it tells the search what to try.
 *
 * Each line weighs its placements by what the crossing lines say of its cells, and answers with
 * how likely each cell's values are. Round by round the cells also lean further towards what they
 * believe, so that where there are many solutions, all come to agree on one. */
#ifndef NONOSCAN_BELIEF_H
#define NONOSCAN_BELIEF_H

#include "board.h"

/* Give each open cell its likeliest option, and that option's probability. Each attempt starts
 * from other noise than the last, and takes longer. No guess may stand. */
void believe(Board *board, int attempt, Options *favourite, double *certainty);

#endif
