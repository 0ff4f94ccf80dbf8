/* Python's clues and strings as runs and options, and back. On failure an exception is set. */
#ifndef NONOSCAN_CONVERT_H
#define NONOSCAN_CONVERT_H

#define PY_SSIZE_T_CLEAN
#include <Python.h>

#include "chain.h"

/* The characters of the values: a cross, then the inks. */
typedef struct {
    int values;
    char marks[MAX_VALUES];
    Options by_mark[UINT8_MAX + 1]; /* 0 for any other character */
} Alphabet;

/* In marks a dot is an open cell, and in a grid an empty one. */
typedef enum { AS_MARKS, AS_GRID } Notation;

/* One more than can fit, so that a longer clue can be cut short and still not fit. */
enum { MAX_RUNS = MAX_LENGTH + 1 };

bool read_alphabet(const char *inks, Alphabet *alphabet);

/* Returns the number of runs, or -1. */
int read_clue(PyObject *clue, const Alphabet *alphabet, Run *runs);

bool read_cells(PyObject *text, const Alphabet *alphabet, Notation notation, Options *cells,
                int count);
PyObject *write_cells(const Options *cells, int count, const Alphabet *alphabet, Notation notation);
PyObject *write_options(const Options *cells, int count);

#endif
