/* Text made fit for a terminal: harmless, in its encoding, and measured in columns. */
#include "view/print/glyphs.h"

#include "base/memory.h"

#include <langinfo.h>
#include <string.h>
#include <utf8proc.h>
#include <wchar.h>

enum { REPLACEMENT = 0xFFFD };

/* How to write the program's own symbols for a terminal that has only ASCII. */
static const struct spelling {
    wchar_t code;
    const char *ascii;
} spellings[] = {
    {L'α', "alpha"}, {L'β', "beta"},  {L'γ', "gamma"},  {L'δ', "delta"},  {L'ε', "eps"},
    {L'η', "eta"},   {L'θ', "theta"}, {L'κ', "kappa"},  {L'λ', "lambda"}, {L'μ', "mu"},
    {L'ξ', "xi"},    {L'π', "pi"},    {L'ρ', "rho"},    {L'σ', "sigma"},  {L'τ', "tau"},
    {L'φ', "phi"},   {L'Δ', "Delta"}, {L'Λ', "Lambda"}, {L'Π', "Pi"},     {L'Σ', "Sigma"},
    {L'Φ', "Phi"},   {L'ℓ', "l"},     {L'≤', "<="},     {L'≥', ">="},     {L'≠', "!="},
    {L'≈', "~"},     {L'∝', "~"},     {L'±', "+/-"},    {L'−', "-"},      {L'–', "-"},
    {L'—', "--"},    {L'×', "x"},     {L'·', "*"},      {L'√', "sqrt"},   {L'∞', "inf"},
    {L'∇', "grad "}, {L'∈', "in"},    {L'⊥', "_|_"},    {L'‖', "||"},     {L'⟨', "<"},
    {L'⟩', ">"},     {L'⌈', "ceil("}, {L'⌉', ")"},      {L'⌊', "floor("}, {L'⌋', ")"},
    {L'→', "->"},    {L'←', "<-"},    {L'…', "..."},    {L'°', " deg"},   {L'′', "'"},
    {L'‘', "'"},     {L'’', "'"},     {L'“', "\""},     {L'”', "\""},     {L'•', "*"},
    {L'½', "1/2"},   {L'⁰', "^0"},    {L'¹', "^1"},     {L'²', "^2"},     {L'³', "^3"},
    {L'⁴', "^4"},    {L'⁵', "^5"},    {L'⁶', "^6"},     {L'⁷', "^7"},     {L'⁸', "^8"},
    {L'⁹', "^9"},    {L'ᵀ', "^T"},    {L'ᵏ', "^k"},     {L'ʳ', "^r"},     {L'ʲ', "^j"},
    {L'₀', "0"},     {L'₁', "1"},     {L'₂', "2"},      {L'ᵢ', "_i"},     {L'ⱼ', "_j"},
    {L'ₖ', "_k"},    {L'ₘ', "_m"},    {L'ₜ', "_t"},     {L'ᵣ', "_r"},     {L'ȳ', "ybar"},
    {0x302, "hat"},  {0x303, "~"},    {0x304, "bar"},   {L'─', "-"},      {L'│', "|"},
    {L'∏', "prod"},  {L'ₚ', "_p"},    {L'ᵖ', "^p"},     {L'⁻', "^-"},     {L'ỹ', "y~"},
    {L'ψ', "psi"},   {L'ẽ', "e~"},    {L'├', "|"},      {L'└', "`"},
};

bool glyphs_utf8(void)
{
    return strcmp(nl_langinfo(CODESET), "UTF-8") == 0;
}

const char *glyphs_either(const char *utf8, const char *ascii)
{
    return glyphs_utf8() ? utf8 : ascii;
}

uint32_t glyphs_next(const char **string)
{
    int32_t code;
    const utf8proc_ssize_t length = utf8proc_iterate((const uint8_t *)*string, -1, &code);
    *string += length > 0 ? length : 1;
    return length > 0 ? (uint32_t)code : REPLACEMENT;
}

/* Returns the ASCII spelling of `code`, or NULL if it has none. */
static const char *spell(uint32_t code)
{
    for (size_t i = 0; i < COUNT_OF(spellings); i++) {
        if ((uint32_t)spellings[i].code == code) {
            return spellings[i].ascii;
        }
    }
    return NULL;
}

/* Whether `code` is a broken byte, an eight-bit control, a Unicode line separator, or a mark that
 * changes the direction of the text after it. */
static bool is_unsafe(uint32_t code)
{
    return code == REPLACEMENT || (code >= 0x80 && code < 0xA0) ||
           (code >= 0x2028 && code <= 0x202E) || (code >= 0x2066 && code <= 0x2069);
}

static void add_safely(struct text *out, const char *string, bool keep_newlines, bool utf8)
{
    while (*string) {
        const char *start = string;
        const uint32_t code = glyphs_next(&string);
        const char *ascii = utf8 || code < 0x80 ? NULL : spell(code);
        if (code == '\t') {
            text_add_char(out, ' ');
        } else if ((code < ' ' && !(code == '\n' && keep_newlines)) || code == 0x7F) {
            text_printf(out, "^%c", (char)(code ^ 0x40));
        } else if (is_unsafe(code)) {
            text_add_char(out, '?');
        } else if (ascii) {
            /* Two superscripts in a row are one exponent: ²³ is ^23, and not ^2^3. */
            const bool continues = ascii[0] == '^' && out->length >= 2 &&
                                   out->bytes[out->length - 2] == '^' && (start[-1] & 0x80);
            text_add(out, ascii + continues);
        } else {
            text_add_bytes(out, start, (size_t)(string - start));
        }
    }
}

void glyphs_add(struct text *out, const char *string)
{
    add_safely(out, string, true, glyphs_utf8());
}

void glyphs_add_escaped(struct text *out, const char *string)
{
    add_safely(out, string, false, true);
}

/* Returns how many bytes from the start of `line` fit in `columns`, stopping at a newline. */
static size_t bytes_that_fit(const char *line, size_t columns)
{
    const char *end = line;
    size_t width = 0;
    while (*end && *end != '\n') {
        const char *next = end;
        width += glyph_width(glyphs_next(&next));
        if (width > columns) {
            break;
        }
        end = next;
    }
    return (size_t)(end - line);
}

void glyphs_add_line(struct text *out, const char *string, size_t columns)
{
    struct text whole = {0};
    add_safely(&whole, string, false, glyphs_utf8());
    const char *line = text_string(&whole);
    const char *mark = glyphs_either("…", "...");
    if (glyphs_width(line) <= columns || columns <= glyphs_width(mark)) {
        mark = "";
    }
    text_add_bytes(out, line, bytes_that_fit(line, columns - glyphs_width(mark)));
    text_add(out, mark);
    text_free(&whole);
}

size_t glyph_width(uint32_t code)
{
    const int width = wcwidth((wchar_t)code);
    return width < 0 ? 1 : (size_t)width;
}

size_t glyphs_width(const char *line)
{
    size_t width = 0;
    while (*line) {
        width += glyph_width(glyphs_next(&line));
    }
    return width;
}

size_t glyphs_break(const char *prose, size_t columns, const char **rest)
{
    size_t length = bytes_that_fit(prose, columns);
    if (prose[length] == '\0' || prose[length] == '\n') {
        *rest = prose + length + (prose[length] == '\n');
        return length;
    }
    size_t space = length;
    while (space > 0 && prose[space] != ' ') {
        space--;
    }
    if (space > 0) {
        length = space;
    } else if (length == 0) { /* take one character even if it is too wide, so as to move on */
        const char *next = prose;
        glyphs_next(&next);
        length = (size_t)(next - prose);
    }
    *rest = prose + length + strspn(prose + length, " ");
    *rest += **rest == '\n';
    while (length > 0 && prose[length - 1] == ' ') {
        length--;
    }
    return length;
}
