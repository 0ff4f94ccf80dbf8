#include "probe.h"

enum { LINE_WORDS = 2 * MAX_LENGTH / WORD_BITS + 1, NO_TRY_SURVIVED = -1 };

/* The last probe of one cell. It would end the same way until a line that it touched changes. */
typedef struct {
    bool done;
    int trail_size;
    Word lines[LINE_WORDS];
} Visit;

static void add_lines(const Board *board, Fact fact, Word *lines) {
    int cell = cell_of(board, fact);
    int row = cell / board->width, column = board->height + cell % board->width;
    lines[row / WORD_BITS] |= (Word)1 << row % WORD_BITS;
    lines[column / WORD_BITS] |= (Word)1 << column % WORD_BITS;
}

static bool is_current(const Board *board, const Visit *visit, const int *changed_at) {
    for (int line = 0; line < board->line_count && visit->done; line++)
        if (changed_at[line] > visit->trail_size &&
            visit->lines[line / WORD_BITS] >> line % WORD_BITS & 1)
            return false;
    return visit->done;
}

/* Reduce the `shared` facts to those that hold after this try too. Returns how many are left. */
static int keep_shared(const Board *board, Fact *shared, int count) {
    int start = board->level_starts[0], kept = 0;
    if (count == NO_TRY_SURVIVED) {
        memcpy(shared, board->trail + start, (board->trail_size - start) * sizeof(Fact));
        return board->trail_size - start;
    }
    for (int at = 0; at < count; at++)
        if (!(board->cells[cell_of(board, shared[at])] & option_denied(board, shared[at])))
            shared[kept++] = shared[at];
    return kept;
}

static void probe_cell(Board *board, int cell, Visit *visit, Fact *shared) {
    int count = NO_TRY_SURVIVED;
    *visit = (Visit){.done = true, .trail_size = board->trail_size};
    for (Options untried = board->cells[cell]; untried; untried &= untried - 1) {
        board_guess(board, cell, option_of(lowest_value(untried)));
        if (board_settle(board))
            count = keep_shared(board, shared, count);
        for (int at = visit->trail_size; at < board->trail_size; at++)
            add_lines(board, board->trail[at], visit->lines);
        board_take_back(board, 0);
    }
    board->refuted = count == NO_TRY_SURVIVED;
    for (int at = 0; at < count; at++)
        board_keep(board, cell_of(board, shared[at]), ~option_denied(board, shared[at]), BY_GUESS);
}

static void probe_in_rounds(Board *board, double limit, Visit *visits, Fact *shared) {
    int changed_at[2 * MAX_LENGTH] = {0}; /* the trail's size after each line's last change */
    int cell = 0;
    for (int unchanged = 0; unchanged < board->cell_count && board->steps < limit; unchanged++) {
        int known = board->trail_size;
        if (is_open(board->cells[cell]) && !is_current(board, &visits[cell], changed_at))
            probe_cell(board, cell, &visits[cell], shared);
        if (!board_propagate(board))
            return;
        for (; known < board->trail_size; known++) {
            int changed = cell_of(board, board->trail[known]);
            changed_at[changed / board->width] = board->trail_size;
            changed_at[board->height + changed % board->width] = board->trail_size;
            unchanged = -1;
        }
        board_spend(board, 1);
        cell = (cell + 1) % board->cell_count;
    }
}

void probe(Board *board, double steps) {
    if (!board_propagate(board) || !board_start_trail(board))
        return;
    Visit *visits = board_allocate(board, board->cell_count, sizeof(Visit));
    Fact *shared = board_allocate(board, fact_count(board), sizeof(Fact));
    if (visits && shared)
        probe_in_rounds(board, board->steps + steps, visits, shared);
    free(visits);
    free(shared);
}
