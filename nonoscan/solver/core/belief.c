#include "belief.h"

#include "weights.h"

enum { FIRST_ROUNDS = 30, MORE_ROUNDS = 15 /* with each attempt */ };

static const double DAMPING = 0.5;     /* the share of a line's old answer in its new one */
static const double DOUBT = 1e-6;      /* no line is ever quite sure, so a wrong belief can turn */
static const double NOISE = 0.2;       /* in the first leanings; it breaks ties between solutions */
static const double FINAL_PULL = 5.0;  /* the last round's rate of leaning, times the rounds */

/* Each array has a weight for each cell and value. */
typedef struct {
    Board *board;
    float *rows_say, *columns_say, *leaning;
    Scales *scales;
} Beliefs;

/* A linear congruential generator: from 0 to 1, and the same on every platform. */
static double next_random(uint32_t *state) {
    *state = *state * 1664525u + 1013904223u;
    return *state / (double)UINT32_MAX;
}

static void start(Beliefs *beliefs, int attempt) {
    const Board *board = beliefs->board;
    uint32_t random = (uint32_t)attempt;
    for (int cell = 0, at = 0; cell < board->cell_count; cell++)
        for (int value = 0; value < board->values; value++, at++) {
            beliefs->rows_say[at] = beliefs->columns_say[at] = 1.0f / board->values;
            if (board->cells[cell] & option_of(value))
                beliefs->leaning[at] = (float)(1 + NOISE * next_random(&random));
        }
}

static bool has_open_cell(const Board *board, const Line *line) {
    for (int at = 0; at < line->chain.length; at++)
        if (is_open(board->cells[line->first + at * line->stride]))
            return true;
    return false;
}

static void ask_line(Beliefs *beliefs, const Line *line, const float *heard, float *said) {
    Scales *scales = beliefs->scales;
    int values = line->chain.values, start = line->first * values, stride = line->stride * values;
    for (int at = 0, base = start; at < line->chain.length; at++, base += stride)
        for (int value = 0; value < values; value++)
            scales->prior[at][value] = (double)heard[base + value] * beliefs->leaning[base + value];
    board_spend(beliefs->board, weigh_line(scales, &line->chain) + line->chain.length * values);
    for (int at = 0, base = start; at < line->chain.length; at++, base += stride)
        for (int value = 0; value < values; value++)
            said[base + value] = (float)(DAMPING * said[base + value] +
                                         (1 - DAMPING) * (scales->likelihood[at][value] + DOUBT));
}

static void ask_lines(Beliefs *beliefs) {
    const Board *board = beliefs->board;
    for (int number = 0; number < board->line_count && !board->stopped; number++) {
        const Line *line = &board->lines[number];
        if (!has_open_cell(board, line))
            continue;
        if (number < board->height)
            ask_line(beliefs, line, beliefs->columns_say, beliefs->rows_say);
        else
            ask_line(beliefs, line, beliefs->rows_say, beliefs->columns_say);
    }
}

/* Lean a cell towards what it believes. Returns its likeliest option. */
static Options lean(Beliefs *beliefs, int cell, double rate, double *certainty) {
    int values = beliefs->board->values, base = cell * values, best = 0;
    double belief[MAX_VALUES], leaning[MAX_VALUES];
    for (int value = 0, at = base; value < values; value++, at++) {
        belief[value] =
            (double)beliefs->rows_say[at] * beliefs->columns_say[at] * beliefs->leaning[at];
        best = belief[value] > belief[best] ? value : best;
    }
    normalize(belief, values);
    for (int value = 0; value < values; value++)
        leaning[value] = beliefs->leaning[base + value] * (1 + rate * belief[value]);
    normalize(leaning, values);
    for (int value = 0; value < values; value++)
        beliefs->leaning[base + value] = (float)leaning[value];
    *certainty = belief[best];
    return option_of(best);
}

static void converge(Beliefs *beliefs, int rounds, Options *favourite, double *certainty) {
    const Board *board = beliefs->board;
    bool changed = true;
    for (int round = 0; round < rounds && changed && !board->stopped; round++) {
        double rate = FINAL_PULL * round / rounds / rounds;
        ask_lines(beliefs);
        changed = false;
        for (int cell = 0; cell < board->cell_count; cell++)
            if (is_open(board->cells[cell])) {
                Options best = lean(beliefs, cell, rate, &certainty[cell]);
                changed |= best != favourite[cell];
                favourite[cell] = best;
            }
    }
}

void believe(Board *board, int attempt, Options *favourite, double *certainty) {
    size_t size = (size_t)board->cell_count * board->values;
    float *weights = board_allocate(board, 3 * size, sizeof(float));
    Scales *scales = board_allocate(board, 1, sizeof(Scales));
    if (weights && scales) {
        Beliefs beliefs = {board, weights, weights + size, weights + 2 * size, scales};
        start(&beliefs, attempt);
        converge(&beliefs, FIRST_ROUNDS + MORE_ROUNDS * attempt, favourite, certainty);
    }
    free(weights);
    free(scales);
}
