#include "convert.h"

enum { CROSS = 'x', DOT = '.', ASCII_END = 128 };

static bool refuse(const char *message) {
    PyErr_SetString(PyExc_ValueError, message);
    return false;
}

bool read_alphabet(const char *inks, Alphabet *alphabet) {
    size_t count = strlen(inks);
    if (count == 0 || count >= MAX_VALUES)
        return refuse("there must be 1 to 26 inks");
    *alphabet = (Alphabet){.values = (int)count + 1, .marks = {CROSS}};
    memcpy(alphabet->marks + 1, inks, count);
    alphabet->by_mark[DOT] = option_of(alphabet->values) - 1;
    for (int value = 0; value < alphabet->values; value++) {
        uint8_t mark = (uint8_t)alphabet->marks[value];
        if (mark >= ASCII_END || alphabet->by_mark[mark])
            return refuse("each ink must have an ASCII character of its own");
        alphabet->by_mark[mark] = option_of(value);
    }
    return true;
}

static bool read_run(PyObject *pair, const Alphabet *alphabet, Run *run) {
    if (!PyTuple_Check(pair) || PyTuple_Size(pair) != 2)
        return refuse("a run must be a length and a colour");
    PyObject *number = PyTuple_GetItem(pair, 0);
    bool stretches = number == Py_None;
    int overflow = 0;
    long length = stretches ? 1 : PyLong_AsLongAndOverflow(number, &overflow);
    if (length == -1 && PyErr_Occurred())
        return false;
    Py_ssize_t size;
    const char *color = PyUnicode_AsUTF8AndSize(PyTuple_GetItem(pair, 1), &size);
    if (!color)
        return false;
    if (overflow > 0 || length > MAX_LENGTH)
        length = MAX_LENGTH + 1;
    Options option = size == 1 ? alphabet->by_mark[(uint8_t)color[0]] : 0;
    if (length < 1 || !option || option & option_of(0))
        return refuse("a run must have a positive length and one of the inks");
    *run = (Run){(int)length, lowest_value(option), stretches};
    return true;
}

int read_clue(PyObject *clue, const Alphabet *alphabet, Run *runs) {
    PyObject *pairs = PySequence_Tuple(clue);
    if (!pairs)
        return -1;
    int count = (int)Py_MIN(PyTuple_Size(pairs), MAX_RUNS);
    for (int at = 0; at < count; at++)
        if (!read_run(PyTuple_GetItem(pairs, at), alphabet, &runs[at]))
            count = -1;
    Py_DECREF(pairs);
    return count;
}

bool read_cells(PyObject *text, const Alphabet *alphabet, Notation notation, Options *cells,
                int count) {
    Py_ssize_t size;
    const char *marks = PyUnicode_AsUTF8AndSize(text, &size);
    if (!marks)
        return false;
    if (size != count)
        return refuse("there must be one ASCII character for each cell");
    for (int cell = 0; cell < count; cell++) {
        uint8_t mark = (uint8_t)marks[cell];
        cells[cell] = alphabet->by_mark[notation == AS_GRID && mark == DOT ? CROSS : mark];
        if (!cells[cell])
            return refuse("a cell must be a dot, a cross or one of the inks");
    }
    return true;
}

PyObject *write_cells(const Options *cells, int count, const Alphabet *alphabet,
                      Notation notation) {
    char *marks = PyMem_Malloc(count);
    if (!marks)
        return PyErr_NoMemory();
    for (int cell = 0; cell < count; cell++) {
        bool is_dot = notation == AS_GRID ? cells[cell] == option_of(0) : is_open(cells[cell]);
        marks[cell] = is_dot ? DOT : alphabet->marks[lowest_value(cells[cell])];
    }
    PyObject *text = PyUnicode_FromStringAndSize(marks, count);
    PyMem_Free(marks);
    return text;
}

PyObject *write_options(const Options *cells, int count) {
    PyObject *list = PyList_New(count);
    for (int cell = 0; list && cell < count; cell++) {
        PyObject *options = PyLong_FromUnsignedLong(cells[cell]);
        if (!options || PyList_SetItem(list, cell, options) < 0)
            Py_CLEAR(list);
    }
    return list;
}
