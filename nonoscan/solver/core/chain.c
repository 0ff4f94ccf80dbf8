#include "chain.h"

/* The longest chain has runs of one cell, in changing colours, with a gap state between each. */
enum { MAX_WORDS = (2 * MAX_LENGTH + WORD_BITS) / WORD_BITS };

static void add_state(Chain *chain, int set, int state) {
    chain->states[set * chain->words + state / WORD_BITS] |= (Word)1 << state % WORD_BITS;
}

static void add_gap(Chain *chain, int state) {
    add_state(chain, 0, state);
    add_state(chain, chain->values + STAYS, state);
}

static void lay_out_states(Chain *chain) {
    int state = 0;
    add_gap(chain, state);
    chain->present = option_of(0);
    for (int at = 0; at < chain->run_count; at++) {
        Run run = chain->runs[at];
        if (at > 0 && chain->runs[at - 1].value != run.value)
            add_state(chain, chain->values + JUMPS, state - 1);
        for (int cell = 0; cell < run.length; cell++)
            add_state(chain, run.value, ++state);
        if (run.stretches)
            add_state(chain, chain->values + STAYS, state);
        add_gap(chain, ++state);
        chain->present |= option_of(run.value);
    }
}

bool chain_init(Chain *chain, const Run *runs, int run_count, int length, int values) {
    int filled = 0, gaps = 0;
    for (int at = 0; at < run_count; at++) {
        filled += runs[at].length;
        gaps += at > 0 && runs[at - 1].value == runs[at].value;
    }
    chain->length = length;
    chain->values = values;
    chain->fits = filled + gaps <= length;
    if (!chain->fits)
        return true;
    chain->run_count = run_count;
    chain->last_gap = filled + run_count;
    chain->words = chain->last_gap / WORD_BITS + 1;
    size_t state_words = (size_t)(values + MOVE_SETS) * chain->words;
    chain->states = calloc(1, state_words * sizeof(Word) + run_count * sizeof(Run));
    if (!chain->states)
        return false;
    chain->runs = memcpy(chain->states + state_words, runs, run_count * sizeof(Run));
    lay_out_states(chain);
    return true;
}

void chain_free(Chain *chain) { free(chain->states); }

/* The functions below take the shape as an argument, and are inlined where it is a constant. So
 * the common shapes compile to a few instructions a cell, with the states held in registers. */
typedef struct {
    int words;
    bool colored;
} Shape;

ALWAYS_INLINE const Word *may_move(const Chain *chain, Shape shape, int move) {
    return chain->states + ((shape.colored ? chain->values : 2) + move) * shape.words;
}

ALWAYS_INLINE void step_forward(const Chain *chain, Shape shape, const Word *from, Word *to) {
    const Word *stays = may_move(chain, shape, STAYS), *jumps = may_move(chain, shape, JUMPS);
    Word carry = 0;
    for (int word = 0; word < shape.words; word++) {
        Word states = from[word], jumping = shape.colored ? states & jumps[word] : 0;
        to[word] = states << 1 | (states & stays[word]) | jumping << 2 | carry;
        carry = states >> (WORD_BITS - 1) | jumping >> (WORD_BITS - 2);
    }
}

ALWAYS_INLINE void step_back(const Chain *chain, Shape shape, const Word *from, Word *to) {
    const Word *stays = may_move(chain, shape, STAYS), *jumps = may_move(chain, shape, JUMPS);
    Word above = 0;
    for (int word = shape.words - 1; word >= 0; word--) {
        Word states = from[word];
        Word jumped = shape.colored ? (states >> 2 | above << (WORD_BITS - 2)) & jumps[word] : 0;
        to[word] = states >> 1 | above << (WORD_BITS - 1) | (states & stays[word]) | jumped;
        above = states;
    }
}

/* In black and white, the states that each of the four sets of options allows. */
typedef Word Allowed[4][MAX_WORDS];

ALWAYS_INLINE void tabulate(const Chain *chain, Shape shape, Allowed allowed) {
    for (int word = 0; word < shape.words && !shape.colored; word++) {
        allowed[0][word] = 0;
        allowed[1][word] = chain->states[word];
        allowed[2][word] = chain->states[shape.words + word];
        allowed[3][word] = allowed[1][word] | allowed[2][word];
    }
}

/* Keep the states that a cell with these options can be in. */
ALWAYS_INLINE void keep_allowed(const Chain *chain, Shape shape, Allowed allowed, Options options,
                                Word *states) {
    if (!shape.colored) {
        for (int word = 0; word < shape.words; word++)
            states[word] &= allowed[options][word];
        return;
    }
    for (Options lost = chain->present & ~options; lost; lost &= lost - 1)
        for (int word = 0; word < shape.words; word++)
            states[word] &= ~chain->states[lowest_value(lost) * shape.words + word];
}

ALWAYS_INLINE Options option_if_used(const Chain *chain, Shape shape, const Word *states,
                                     int value) {
    Word shared = 0;
    for (int word = 0; word < shape.words; word++)
        shared |= states[word] & chain->states[value * shape.words + word];
    return (Options)(shared != 0) << value;
}

/* Those of the options that one of the states has. */
ALWAYS_INLINE Options options_used(const Chain *chain, Shape shape, const Word *states,
                                   Options options) {
    if (!shape.colored)
        return (option_if_used(chain, shape, states, 0) | option_if_used(chain, shape, states, 1)) &
               options;
    Options used = 0;
    for (options &= chain->present; options; options &= options - 1)
        used |= option_if_used(chain, shape, states, lowest_value(options));
    return used;
}

ALWAYS_INLINE void set_only(Shape shape, Word *states, int state) {
    for (int word = 0; word < shape.words; word++)
        states[word] = (Word)(word == state / WORD_BITS) << state % WORD_BITS;
}

ALWAYS_INLINE void intersect(Shape shape, Word *states, const Word *other) {
    for (int word = 0; word < shape.words; word++)
        states[word] &= other[word];
}

ALWAYS_INLINE void copy(Shape shape, const Word *from, Word *to) {
    for (int word = 0; word < shape.words; word++)
        to[word] = from[word];
}

ALWAYS_INLINE int narrow(const Chain *chain, Shape shape, const Options *cells, int stride,
                         Change *changes) {
    Word from_start[MAX_LENGTH * MAX_WORDS], states[MAX_WORDS];
    Allowed allowed;
    int length = chain->length, changed = 0;
    tabulate(chain, shape, allowed);
    set_only(shape, states, 0);
    for (int at = 0; at < length; at++) {
        step_forward(chain, shape, states, states);
        keep_allowed(chain, shape, allowed, cells[at * stride], states);
        copy(shape, states, from_start + at * shape.words);
    }
    set_only(shape, states, chain->last_gap);
    for (int at = length - 1; at >= 0; at--) {
        Options options = cells[at * stride];
        step_back(chain, shape, states, states);
        intersect(shape, states, from_start + at * shape.words);
        Options left = options_used(chain, shape, states, options);
        if (!left)
            return CONTRADICTION;
        /* Written always and counted only if changed, since that branch can't be predicted. */
        changes[changed] = (Change){at, left};
        changed += left != options;
    }
    return changed;
}

ALWAYS_INLINE void relax(const Chain *chain, Shape shape, Options *cells, Options *spare) {
    Word to_end[MAX_LENGTH * MAX_WORDS], states[MAX_WORDS];
    Allowed allowed;
    int length = chain->length;
    tabulate(chain, shape, allowed);
    set_only(shape, states, chain->last_gap);
    for (int at = length - 1; at >= 0; at--) {
        step_back(chain, shape, states, states);
        copy(shape, states, to_end + at * shape.words);
        keep_allowed(chain, shape, allowed, cells[at], states);
    }
    set_only(shape, states, 0);
    for (int at = 0; at < length; at++) {
        Word *through = to_end + at * shape.words;
        step_forward(chain, shape, states, states);
        intersect(shape, through, states);
        Options needed = options_used(chain, shape, through, spare[at]);
        cells[at] |= spare[at] & ~needed;
        spare[at] = needed;
        keep_allowed(chain, shape, allowed, cells[at], states);
    }
}

int chain_narrow(const Chain *chain, const Options *cells, int stride, Change *changes) {
    if (!chain->fits)
        return CONTRADICTION;
    bool colored = chain->values > 2;
    if (chain->words == 1)
        return colored ? narrow(chain, (Shape){1, true}, cells, stride, changes)
                       : narrow(chain, (Shape){1, false}, cells, stride, changes);
    if (chain->words == 2 && !colored)
        return narrow(chain, (Shape){2, false}, cells, stride, changes);
    return colored ? narrow(chain, (Shape){chain->words, true}, cells, stride, changes)
                   : narrow(chain, (Shape){chain->words, false}, cells, stride, changes);
}

void chain_relax(const Chain *chain, Options *cells, Options *spare) {
    bool colored = chain->values > 2;
    if (chain->words > 1)
        relax(chain, (Shape){chain->words, colored}, cells, spare);
    else if (colored)
        relax(chain, (Shape){1, true}, cells, spare);
    else
        relax(chain, (Shape){1, false}, cells, spare);
}

bool chain_matches(const Chain *chain, const Options *cells, int stride) {
    int runs = 0;
    for (int start = 0, end; start < chain->length; start = end) {
        Options option = cells[start * stride];
        for (end = start; end < chain->length && cells[end * stride] == option;)
            end++;
        if (option == option_of(0))
            continue;
        if (runs == chain->run_count)
            return false;
        Run run = chain->runs[runs++];
        if ((run.length != end - start && !run.stretches) || option_of(run.value) != option)
            return false;
    }
    return chain->fits && runs == chain->run_count;
}
