/* A search that guesses cells, learns from each dead end, and often starts again. */
#ifndef NONOSCAN_SEARCH_H
#define NONOSCAN_SEARCH_H

#include "lesson.h"

/* It must start zeroed. It keeps what it has learnt from one call to the next. */
typedef struct {
    Board *board;
    Nogoods nogoods;
    Order order;
    Lesson lesson;
    Options *favourite; /* for each cell, the option to try: the one that it had last */
    int restarts, halvings, beliefs;
    int next_restart, next_halving; /* in dead ends */
    double next_belief;             /* in steps */
} Search;

void search_free(Search *search);

/* Search for about so many steps. True if it has put a solution into `grid`. */
bool search_next(Search *search, Board *board, double steps, Options *grid);

/* Rule out one solution. */
void search_exclude(Search *search, Board *board, const Options *grid);

#endif
