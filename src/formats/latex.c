/* Escaping text for LaTeX. */
#include "formats/latex.h"

#include "base/memory.h"

#include <string.h>

/* A character, and what LaTeX is given in its place. */
struct spelling {
    const char *character, *latex;
};

/* The characters that mean something to LaTeX. A [ or a * after the \\ that ends a row would be
 * read as its argument. */
static const struct spelling escapes[] = {
    {"\\", "\\textbackslash{}"},
    {"~", "\\textasciitilde{}"},
    {"^", "\\textasciicircum{}"},
    {"<", "\\textless{}"},
    {">", "\\textgreater{}"},
    {"|", "\\textbar{}"},
    {"&", "\\&"},
    {"%", "\\%"},
    {"$", "\\$"},
    {"#", "\\#"},
    {"_", "\\_"},
    {"{", "\\{"},
    {"}", "\\}"},
    {"[", "{[}"},
    {"*", "{*}"},
};

/* The characters that are written as a formula, between two $. */
static const struct spelling formulas[] = {
    {"α", "\\alpha"},
    {"β", "\\beta"},
    {"γ", "\\gamma"},
    {"δ", "\\delta"},
    {"ε", "\\varepsilon"},
    {"ζ", "\\zeta"},
    {"η", "\\eta"},
    {"θ", "\\theta"},
    {"ι", "\\iota"},
    {"κ", "\\kappa"},
    {"λ", "\\lambda"},
    {"μ", "\\mu"},
    {"ν", "\\nu"},
    {"ξ", "\\xi"},
    {"π", "\\pi"},
    {"ρ", "\\rho"},
    {"ς", "\\varsigma"},
    {"σ", "\\sigma"},
    {"τ", "\\tau"},
    {"υ", "\\upsilon"},
    {"φ", "\\varphi"},
    {"χ", "\\chi"},
    {"ψ", "\\psi"},
    {"ω", "\\omega"},
    {"ϵ", "\\epsilon"},
    {"ϕ", "\\phi"},
    {"ϑ", "\\vartheta"},
    {"Γ", "\\Gamma"},
    {"Δ", "\\Delta"},
    {"Θ", "\\Theta"},
    {"Λ", "\\Lambda"},
    {"Ξ", "\\Xi"},
    {"Π", "\\Pi"},
    {"Σ", "\\Sigma"},
    {"Υ", "\\Upsilon"},
    {"Φ", "\\Phi"},
    {"Ψ", "\\Psi"},
    {"Ω", "\\Omega"},
    {"ο", "o"},
    {"Α", "\\mathrm{A}"},
    {"Β", "\\mathrm{B}"},
    {"Ε", "\\mathrm{E}"},
    {"Ζ", "\\mathrm{Z}"},
    {"Η", "\\mathrm{H}"},
    {"Ι", "\\mathrm{I}"},
    {"Κ", "\\mathrm{K}"},
    {"Μ", "\\mathrm{M}"},
    {"Ν", "\\mathrm{N}"},
    {"Ο", "\\mathrm{O}"},
    {"Ρ", "\\mathrm{P}"},
    {"Τ", "\\mathrm{T}"},
    {"Χ", "\\mathrm{X}"},
    {"±", "\\pm"},
    {"∓", "\\mp"},
    {"≤", "\\leq"},
    {"≥", "\\geq"},
    {"≠", "\\neq"},
    {"≈", "\\approx"},
    {"≡", "\\equiv"},
    {"∼", "\\sim"},
    {"∝", "\\propto"},
    {"∞", "\\infty"},
    {"√", "\\surd"},
    {"∇", "\\nabla"},
    {"∂", "\\partial"},
    {"∈", "\\in"},
    {"∉", "\\notin"},
    {"⊂", "\\subset"},
    {"⊆", "\\subseteq"},
    {"∪", "\\cup"},
    {"∩", "\\cap"},
    {"∅", "\\emptyset"},
    {"∀", "\\forall"},
    {"∃", "\\exists"},
    {"⊥", "\\perp"},
    {"‖", "\\Vert"},
    {"⟨", "\\langle"},
    {"⟩", "\\rangle"},
    {"⌈", "\\lceil"},
    {"⌉", "\\rceil"},
    {"⌊", "\\lfloor"},
    {"⌋", "\\rfloor"},
    {"→", "\\rightarrow"},
    {"←", "\\leftarrow"},
    {"↔", "\\leftrightarrow"},
    {"⇒", "\\Rightarrow"},
    {"∑", "\\sum"},
    {"∏", "\\prod"},
    {"∫", "\\int"},
    {"⋅", "\\cdot"},
    {"ℓ", "\\ell"},
    {"−", "-"},
    {"′", "'"},
    {"⁰", "^{0}"},
    {"¹", "^{1}"},
    {"²", "^{2}"},
    {"³", "^{3}"},
    {"⁴", "^{4}"},
    {"⁵", "^{5}"},
    {"⁶", "^{6}"},
    {"⁷", "^{7}"},
    {"⁸", "^{8}"},
    {"⁹", "^{9}"},
    {"⁺", "^{+}"},
    {"⁻", "^{-}"},
    {"ⁿ", "^{n}"},
    {"ᵀ", "^{T}"},
    {"ᵏ", "^{k}"},
    {"ʳ", "^{r}"},
    {"ʲ", "^{j}"},
    {"ᵖ", "^{p}"},
    {"₀", "_{0}"},
    {"₁", "_{1}"},
    {"₂", "_{2}"},
    {"₃", "_{3}"},
    {"₄", "_{4}"},
    {"₅", "_{5}"},
    {"₆", "_{6}"},
    {"₇", "_{7}"},
    {"₈", "_{8}"},
    {"₉", "_{9}"},
    {"ᵢ", "_{i}"},
    {"ⱼ", "_{j}"},
    {"ₖ", "_{k}"},
    {"ₘ", "_{m}"},
    {"ₙ", "_{n}"},
    {"ₚ", "_{p}"},
    {"ᵣ", "_{r}"},
    {"ₜ", "_{t}"},
};

/* The one of the `count` spellings whose character starts `words`, or NULL. */
static const struct spelling *find(const struct spelling *spellings, size_t count,
                                   const char *words)
{
    for (size_t i = 0; i < count; i++) {
        if (strncmp(words, spellings[i].character, strlen(spellings[i].character)) == 0) {
            return &spellings[i];
        }
    }
    return NULL;
}

void latex_add_text(struct text *out, const char *words)
{
    while (*words) {
        const unsigned char byte = (unsigned char)*words;
        const struct spelling *escape = find(escapes, COUNT_OF(escapes), words);
        const struct spelling *formula =
            byte < 0x80 ? NULL : find(formulas, COUNT_OF(formulas), words);
        if (escape) {
            text_add(out, escape->latex);
            words += strlen(escape->character);
        } else if (formula) {
            text_printf(out, "$%s$", formula->latex);
            words += strlen(formula->character);
        } else {
            text_add_char(out, (char)(byte < ' ' || byte == 0x7f ? ' ' : byte));
            words++;
        }
    }
}
