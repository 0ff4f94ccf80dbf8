/* Probing: try each option of each cell with line logic, and keep what some try leaves possible. */
#ifndef NONOSCAN_PROBE_H
#define NONOSCAN_PROBE_H

#include "board.h"

/* Probe until nothing changes, or for about so many steps. */
void probe(Board *board, double steps);

#endif
