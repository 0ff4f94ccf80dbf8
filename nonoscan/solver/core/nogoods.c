#include "nogoods.h"

#include <limits.h>

enum { HEADER = sizeof(Nogood) / sizeof(int32_t), WATCHED = 2, STEPS_PER_WATCH = 2 };
enum { LASTING_GLUE = 2 /* nogoods with no more than this are never forgotten */ };

ALWAYS_INLINE bool holds(const Board *board, Fact fact) {
    return !(board->cells[cell_of(board, fact)] & option_denied(board, fact));
}

ALWAYS_INLINE bool cannot_hold(const Board *board, Fact fact) {
    return board->cells[cell_of(board, fact)] == option_denied(board, fact);
}

bool nogoods_init(Nogoods *nogoods, Board *board) {
    nogoods->watches = board_allocate(board, fact_count(board), sizeof(Watches));
    return nogoods->watches != NULL;
}

void nogoods_free(Nogoods *nogoods, const Board *board) {
    for (Fact fact = 0; nogoods->watches && fact < fact_count(board); fact++)
        free(nogoods->watches[fact].items);
    free(nogoods->watches);
    free(nogoods->store);
}

/* Make room for twice the needed items. Returns the new memory, or NULL and leaves the old. */
static void *grow(Board *board, void *items, int *capacity, int needed, size_t item_size) {
    void *grown = needed < INT_MAX / 4 ? realloc(items, 2 * (size_t)needed * item_size) : NULL;
    if (grown)
        *capacity = 2 * needed;
    else
        board_run_out_of_memory(board);
    return grown;
}

ALWAYS_INLINE void watch(Nogoods *nogoods, Board *board, Fact fact, Watch item) {
    Watches *list = &nogoods->watches[fact];
    if (list->count == list->capacity) {
        Watch *items = grow(board, list->items, &list->capacity, list->count + 2, sizeof(Watch));
        if (!items)
            return;
        list->items = items;
    }
    list->items[list->count++] = item;
}

int nogoods_add(Nogoods *nogoods, Board *board, const Fact *facts, int size, int glue, int now) {
    int offset = nogoods->size, end = offset + HEADER + size;
    if (end > nogoods->capacity) {
        int32_t *store = grow(board, nogoods->store, &nogoods->capacity, end, sizeof(int32_t));
        if (!store)
            return NO_NOGOOD;
        nogoods->store = store;
    }
    Nogood *nogood = nogood_at(nogoods, offset);
    memmove(nogood->facts, facts, size * sizeof(Fact));
    nogood->size = size;
    nogood->cursor = WATCHED;
    nogood->glue = glue;
    nogood->last_used = now;
    nogoods->size = end;
    nogoods->count++;
    watch(nogoods, board, nogood->facts[0], (Watch){offset, nogood->facts[1]});
    watch(nogoods, board, nogood->facts[1], (Watch){offset, nogood->facts[0]});
    return offset;
}

/* Swap the second fact, which holds, for one that doesn't. False if there is none. */
ALWAYS_INLINE bool replace_second(const Board *board, Nogood *nogood) {
    int at = nogood->cursor;
    for (int left = nogood->size - WATCHED; left > 0; left--) {
        Fact fact = nogood->facts[at];
        if (!holds(board, fact)) {
            nogood->facts[at] = nogood->facts[1];
            nogood->facts[1] = fact;
            nogood->cursor = at;
            return true;
        }
        at = at + 1 < nogood->size ? at + 1 : WATCHED;
    }
    return false;
}

static int check_watches(Nogoods *nogoods, Board *board, Fact fact) {
    Watches *list = &nogoods->watches[fact];
    Watch *items = list->items;
    int broken = NO_NOGOOD, kept = 0, count = list->count;
    board_spend(board, STEPS_PER_WATCH * count);
    for (int at = 0; at < count; at++) {
        Watch item = items[kept++] = items[at];
        if (cannot_hold(board, item.blocker) || broken != NO_NOGOOD)
            continue;
        Nogood *nogood = nogood_at(nogoods, item.nogood);
        Fact other = nogood->facts[0] ^ nogood->facts[1] ^ fact;
        items[kept - 1].blocker = other;
        if (cannot_hold(board, other))
            continue;
        nogood->facts[0] = other;
        nogood->facts[1] = fact;
        if (replace_second(board, nogood))
            watch(nogoods, board, nogood->facts[1], items[--kept]);
        else if (holds(board, other))
            broken = item.nogood;
        else
            board_keep(board, cell_of(board, other), option_denied(board, other),
                       as_cause(item.nogood));
    }
    list->count = kept;
    return broken;
}

int nogoods_check(Nogoods *nogoods, Board *board) {
    int broken = NO_NOGOOD;
    while (broken == NO_NOGOOD && nogoods->checked < board->trail_size)
        broken = check_watches(nogoods, board, board->trail[nogoods->checked++]);
    return broken;
}

/* Lower is better: little glue, and recent use. */
static int64_t staleness(const Nogood *nogood, int now) {
    int64_t glue = nogood->glue;
    return glue <= LASTING_GLUE ? 0 : glue * glue * (now - nogood->last_used + 1);
}

static int compare(const void *first, const void *second) {
    int64_t a = *(const int64_t *)first, b = *(const int64_t *)second;
    return (a > b) - (a < b);
}

static int64_t median_staleness(const Nogoods *nogoods, Board *board, int now) {
    int64_t *all = board_allocate(board, nogoods->count + 1, sizeof(int64_t));
    if (!all)
        return 0;
    for (int at = 0, offset = 0; at < nogoods->count; at++) {
        all[at] = staleness(nogood_at(nogoods, offset), now);
        offset += HEADER + nogood_at(nogoods, offset)->size;
    }
    qsort(all, nogoods->count, sizeof(int64_t), compare);
    int64_t median = all[nogoods->count / 2];
    free(all);
    return median;
}

/* Drop the facts that hold for good. Returns how many are left, or 0 if one can never hold. */
static int simplify(const Board *board, Nogood *nogood) {
    int kept = 0;
    for (int at = 0; at < nogood->size; at++) {
        if (cannot_hold(board, nogood->facts[at]))
            return 0;
        if (!holds(board, nogood->facts[at]))
            nogood->facts[kept++] = nogood->facts[at];
    }
    return kept;
}

void nogoods_halve(Nogoods *nogoods, Board *board, int now) {
    int64_t median = median_staleness(nogoods, board, now);
    int end = nogoods->size;
    nogoods->size = nogoods->count = 0;
    for (Fact fact = 0; fact < fact_count(board); fact++)
        nogoods->watches[fact].count = 0;
    for (int offset = 0; offset < end;) {
        Nogood *nogood = nogood_at(nogoods, offset);
        offset += HEADER + nogood->size;
        int size = staleness(nogood, now) <= median ? simplify(board, nogood) : 0;
        if (size > 0)
            nogoods_add(nogoods, board, nogood->facts, size, nogood->glue, nogood->last_used);
    }
}
