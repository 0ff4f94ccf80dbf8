/* Which cell to guess next: the one that took part in the most dead ends of late. */
#ifndef NONOSCAN_ORDER_H
#define NONOSCAN_ORDER_H

#include "board.h"

typedef struct {
    double *activity; /* for each cell */
    double reward;    /* grows, which is the same as every activity fading */
    int *heap;        /* holds every open cell, and some settled ones */
    int *place;       /* each cell's place in the heap, from 1; 0 if it is not there */
    int size;
} Order;

enum { NO_CELL = -1 };

bool order_init(Order *order, Board *board);
void order_free(Order *order);

/* Start afresh from the activities, which the caller has set to between 0 and 1. */
void order_rebuild(Order *order, const Board *board);

void order_insert(Order *order, int cell);
void order_reward(Order *order, int cell);
void order_fade(Order *order, const Board *board);

/* The most active open cell, or NO_CELL. */
int order_best(Order *order, const Board *board);

#endif
