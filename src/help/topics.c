/* The pages of the manual that are about the language itself. */
#include "help/topics.h"

#include "lang/value/fields.h"
#include "lang/value/functions.h"

static void write_syntax(struct page *page)
{
    page->part(page, PAGE_USAGE,
               "COMMAND WORD... key=value...\n"
               "NAME = COMMAND ...\n"
               "NAME = EXPRESSION");
    page->part(
        page, PAGE_PROSE,
        "A command ends at a newline or a semicolon. A # at the start of a word begins a comment, "
        "and a final backslash continues the line. A command that fails changes no variable, and a "
        "script stops at its first error. Outside strings, the no-break spaces, dashes and curly "
        "quotes of "
        "pasted code are read as plain ones.\n\n"
        "A result without a name is stored as 'data', 'run' or 'table', by its kind; attack, "
        "audit, budget, compare, evaluate, query and theory only print theirs. A command that "
        "needs an object and is given none takes the newest that fits. After 'a = b', changing one "
        "leaves the other alone.\n\n"
        "Any name can be a variable, except pi, inf, yes, no and the keywords: and, break, "
        "default, else, end, for, function, if, in, not, or, return, skip, try and while. A "
        "variable never sets an option: write eps=eps.\n\n"
        "A variable or a function of yours may have a command's name. As the first word of a "
        "statement, that name is still the command: after 'step = 2', 'step' takes one step and "
        "'step step' takes two. Everywhere else, whatever reads as an expression uses yours, as "
        "in 'print step', 't = step + 1', 'step[1] = 3' and 'step.x'.\n\n"
        "A relative file name is looked for in the working directory, then beside the running "
        "script. Output goes to the working directory.");
}

static void write_values(struct page *page)
{
    page->part(page, PAGE_PROSE, "An option's type decides how its value is read.");
    page->entry(page, "number",
                "an expression, in parentheses if it has spaces: eps=e/2. Numbers are written 0.5, "
                "1e-6, 20k, 1M or 2G, in every locale. A count is rounded");
    page->entry(page, "object",
                "an expression that gives a data set, a run or a table. Where a file would do too, "
                "an existing object wins, and quotes force a file");
    page->entry(page, "word",
                "a choice, a column or a file: a string, or a bare word taken as it is up to a "
                "space or a semicolon, as in positive=>50K. \"{name}\" supplies a variable");
    page->entry(page, "list",
                "numbers or strings: [1,2,4], seq(2,10,2), geom(1k,1M,7). The brackets may be "
                "dropped in an option, an assignment or a 'for', but not in 'print' or a call. A "
                "single value is a list of one");
    page->part(page, PAGE_HEADING, "Strings");
    page->entry(page, "'...'", "the text as it is");
    page->entry(page, "\"...\"",
                "the text with each {expression} filled in. \\n, \\t, \\\", \\\\, \\{ and \\} "
                "stand for one character each");
    page->entry(page, "{x:.3f}",
                "a format: an optional width and precision, then f, e, g, d (whole), % (per cent) "
                "or s (text). A leading - aligns to the left");
}

static void write_expressions(struct page *page)
{
    page->part(page, PAGE_PROSE,
               "Operators work on lists element by element, and a single value goes with every "
               "element. A comparison gives 1 or 0, which are also 'yes' and 'no'. Within a list, "
               "what has no value, such as 0/0, is missing: it is written and printed as nan, "
               "and left out of min, max, sum, mean, median and sd. nan equals nothing, so test "
               "for it with missing(x).");
    page->part(page, PAGE_HEADING, "Operators, from the tightest to the loosest");
    page->entry(page, "a.name  a[i]",
                "a field or a column; items, counted from 1, as in 'help indexing'");
    page->entry(page, "^", "the power; -2^2 is -4");
    page->entry(page, "* / %", "a remainder has the sign of the divisor");
    page->entry(page, "+ -", "sum and difference");
    page->entry(page, "== != < <= > >=", "of numbers, or of strings");
    page->entry(page, "not, and, or",
                "in this order; the right side is skipped if one number on the left settles it");
    page->part(page, PAGE_HEADING, "Functions");
    for (const struct function *function = functions; function->name; function++) {
        page->entry(page, function->usage, function->help);
    }
}

static void write_control(struct page *page)
{
    page->part(page, PAGE_PROSE,
               "A block is closed by 'end'. It may stand on one line, with semicolons, and may be "
               "typed at the prompt, where Ctrl-C discards it while it is open.");
    page->entry(page, "for NAME in LIST",
                "runs the block for each item; 'skip' goes on to the next, and 'break' leaves");
    page->entry(page, "while EXPRESSION", "runs the block again and again while that holds");
    page->entry(page, "if EXPRESSION",
                "runs the block unless the number is 0; 'else' or 'else if' may follow");
    page->entry(page, "try",
                "if a command in the block fails, runs what follows 'else', with the message in "
                "the variable 'failure'. It does not catch Ctrl-C");
    page->entry(page, "default NAME = X", "assigns, unless -D on the command line set that name");
}

static void write_indexing(struct page *page)
{
    page->part(page, PAGE_PROSE,
               "Each of these can be read, or assigned to. A single value goes into every place, "
               "and assigning just past the end adds an item or a row.");
    page->entry(page, "x[2], x[3, 1]", "the items at those positions, counted from 1");
    page->entry(page, "x[2:4]", "a slice, with both its ends; x[2:] and x[:4] leave one open");
    page->entry(
        page, "x[x > 0]",
        "the items where a comparison holds. Lists and columns keep yes and no, and so does "
        "their product. Plain 0s and 1s, as from a file, need x[t.keep == 1]");
    page->entry(page, "A[i], A[i, j]", "a row of a matrix, and one number; A[:, j] is a column");
    page->entry(page, "t.error[2]", "a cell of a table");
    page->part(page, PAGE_HEADING, "Matrices");
    page->part(page, PAGE_PROSE,
               "A matrix is a list of rows: len(A) counts them, 'for' goes through them, [A, row] "
               "adds one, and mean(A) is the mean row, as with sum, min and the other summaries. "
               "zeros(rows, columns) and matrix(xs, columns) make one, and data.public is one.\n\n"
               "Operators go element by element. A list goes with every row, and a matrix of one "
               "column with every column, so A / matrix(norm(A), 1) has rows of length 1.");
}

static void write_function(struct page *page)
{
    page->part(
        page, PAGE_USAGE,
        "function NAME(PARAMETER, PARAMETER=NUMBER, ...)\n    ...\n    return EXPRESSION\nend");
    page->part(
        page, PAGE_PROSE,
        "A function computes a value, and does nothing else: it runs no command, and what it "
        "assigns to is its own. It may read the session's other variables, except when a learner "
        "or a "
        "randomizer calls it. It may call itself, 200 deep.\n\n"
        "A call may name its last arguments, as in clip(x, radius=2). A function's name is a value "
        "that you can pass, assign or return: after f = sqrt, f(9) is 3.\n\n"
        "Functions have names apart from variables, and yours hides a built-in one. 'list' names "
        "them, and 'delete NAME' forgets one. 'help expressions' has the built-in ones.");
}

static void write_randomizer(struct page *page)
{
    page->part(page, PAGE_USAGE, "randomizer NAME(z, eps)\n    ...\n    return REPORT\nend");
    page->part(page, PAGE_PROSE,
               "A randomizer of your own takes a point z of the unit ball, and returns as many "
               "numbers, with mean z. It draws its noise with laplace(), bernoulli() and the like, "
               "and sees no session variable. A third parameter, delta, makes its claim (ε, δ). "
               "If it fails on a user's z, it runs again on z = 0; reveal=yes shows the error.\n\n"
               "It works in mechanism=, 'randomize' and 'audit'. Its ε is claimed, and not "
               "derived: summaries, the budget and saved models say so. 'audit NAME d=8' tests the "
               "claim, and measures its bias and variance beside PrivUnit's.");
}

static void write_learner(struct page *page)
{
    page->part(page, PAGE_USAGE,
               "learner NAME(OPTION=NUMBER, ...)\n    ... ask(FUNCTION, COUNT, ...) ...\n    "
               "... fit(METHOD, COUNT, OPTION=VALUE, ...) ...\n    stage \"NAME\"\n    "
               "return WEIGHTS\nend");
    page->part(
        page, PAGE_PROSE,
        "A learner of your own sees n, d, eps, the matrix public and its options, and no session "
        "variable. It returns d weights, of a halfspace or for real labels of a linear function, "
        "and until then its variable w is shown "
        "as its model. It is used as any method is, and one step is one ask.\n\n"
        "ask(F, count, ...) has the next count users each compute F(x, y, ...), clip it to the "
        "unit ball, and report it through the run's mechanism=. It returns the mean report. Nobody "
        "speaks twice, so the model is ε-private whatever the script does. With trust=central, a "
        "curator adds noise once to the mean of the clipped values.\n\n"
        "fit(METHOD, count, ...) runs another learner on the next count users at the run's ε, and "
        "returns its weights. Options go by name, as in fit(stwn, 0, w=w), where the count is 0 "
        "because stwn reads only public rows. The run's guarantee is the weakest of its parts'.\n\n"
        "stage \"NAME\" starts a step of the stage with that name. run.weak is the error at the "
        "end of the last stage that hears users.\n\n"
        "A number from F that is not finite counts as 0. Each ask first rehearses F on public "
        "rows, "
        "where an error ends the run. On a user's device, an error, another length or too much "
        "work makes that user's value 0, so a failure tells nothing. reveal=yes shows such "
        "errors.");
}

static void write_generator(struct page *page)
{
    page->part(page, PAGE_USAGE,
               "generator NAME(OPTION=NUMBER, ...)\n    ...\n    return FEATURES, LABEL\nend");
    page->part(
        page, PAGE_PROSE,
        "A generator of your own returns one row, with its label last. 'generate', 'sweep', "
        "'solve' "
        "and 'explore' use it as any other, and it also takes n=, public=, test=, flip= and "
        "stretch=. An option d is the number of features.\n\n"
        "Labels of -1 and 1, or of 0 and 1, are two classes. Any others are real labels, which "
        "must "
        "lie between -1 and 1. The script sees its options and no session variable, and three "
        "names have a meaning.");
    page->entry(page, "public", "yes while a public row is drawn");
    page->entry(page, "direction", "a random unit vector that all rows share, if d is an option");
    page->entry(page, "w", "the true rule, if the script sets it; it gives run.angle");
}

static void write_fields_of(struct page *page, enum value_kind kind, const char *heading)
{
    struct field_info field;
    page->part(page, PAGE_HEADING, heading);
    for (size_t i = 0; field_info(kind, i, &field); i++) {
        page->entry(page, field.name, field.help);
    }
}

static void write_fields(struct page *page)
{
    page->part(page, PAGE_PROSE,
               "A field is read as run.error. Reading one that does not apply, such as the angle "
               "to a true rule that is not known, is an error; defined(run.angle) asks first.");
    write_fields_of(page, VALUE_DATA, "A data set");
    write_fields_of(page, VALUE_RUN, "A run");
    write_fields_of(page, VALUE_TABLE, "A table");
    page->entry(page, "COLUMN",
                "a list: t.error, or t[\"hours-per-week\"]. Assigning to it adds the column");
}

static void write_randomness(struct page *page)
{
    page->part(
        page, PAGE_PROSE,
        "With the same seed, a session gives the same numbers on one build of the program: on any "
        "number of threads, stepped or run straight through, watched or not, whole or in shards. A "
        "command that fails draws nothing, but for a run that fails midway: its noise is spent. "
        "A release never gets the noise of a different release on the same budget. "
        "Without a seed, one is drawn from the system, and "
        "'seed' shows it.\n\n"
        "normal(), laplace() and the other draws follow the seed too, on a sequence of their own, "
        "so they change no command's numbers.\n\n"
        "Every command that draws randomness also takes seed=. It then gives the same result on "
        "the same data whatever ran before, and the commands after it are not affected.\n\n"
        "Whoever knows the seed can recompute the noise. A fixed seed is for experiments that "
        "others repeat, and protects nobody.");
}

static void write_limits(struct page *page)
{
    page->part(page, PAGE_PROSE,
               "Past a limit the answer is a quick refusal that names it. Long work shows its time "
               "left, and Ctrl-C stops it.");
    page->entry(page, "text", "1 MB in a line or a string, 4 MB in a block");
    page->entry(page, "nesting",
                "200 deep, for expressions, for calls, and for blocks and 'source' together");
    page->entry(page, "lists", "ten million values");
    page->entry(page, "your own",
                "64 each of randomizers, learners and generators; 32 parameters and 1,000 "
                "variables in each");
    page->entry(page, "degree", "16 in a learner, 256 in 'approximate'");
    page->entry(page, "features", "10,000, and 1,000 for ftrl");
    page->entry(page, "trials", "a million runs in a sweep, or trials in an audit");
    page->entry(page, "memory",
                "what 'set memory=' says, by default half of what the process may use, rlimits and "
                "cgroups included");
}

static void write_prompt(struct page *page)
{
    page->part(
        page, PAGE_PROSE,
        "At the prompt an expression alone is shown, and ?, ls and exit mean help, list and "
        "quit. Lines are edited with GNU Readline. A mistyped line in a block is asked for "
        "again, and 'edit NAME' opens a definition in your editor. Output that is taller than "
        "the terminal goes through $PAGER.");
    page->entry(
        page, "Tab",
        "completes commands, methods, options, variables, fields and files, and says what each is");
    page->entry(page, "Up, Ctrl-R",
                "recall and search earlier lines and whole blocks, from past sessions too");
    page->entry(page, "Ctrl-C", "stops the work, or discards the line and any open block");
    page->entry(page, "Ctrl-D", "quits, on an empty line");
    page->part(page, PAGE_HEADING, "In the live view");
    page->entry(page, "?", "explains the screen");
    page->entry(page, "space", "pauses, and goes on");
    page->entry(page, "s, b, n", "one step; one step back; to the end of the stage");
    page->entry(page, "l, v", "the listing with its values; the variables");
    page->entry(page, "+ -, f", "faster and slower; finish at full speed");
    page->entry(page, "q",
                "at the prompt, leaves the run paused for 'step' and 'continue'; in a script, "
                "finishes it unwatched");
}

const struct language_topic language_topics[] = {
    {"syntax", "lines, names and results", OPTION_CHOICES("language", "variables", "comments"),
     write_syntax,
     "generate sphere d=5 n=2000      # stored as data\n"
     "eps = 2\n"
     "mine = learn moment eps=eps; print mine.error"},
    {"values", "numbers, words, strings and lists", OPTION_CHOICES("strings", "lists", "options"),
     write_values,
     "sizes = geom(1k, 100k, 3)\n"
     "kind = \"sphere\"\n"
     "generate \"{kind}\" d=5 n=(sizes[1] / 2)\n"
     "print \"{data.n} rows, of which {data.positives / data.labelled:.0%} are positive\""},
    {"expressions", "operators and functions",
     OPTION_CHOICES("functions", "operators", "and", "or", "not"), write_expressions,
     "ns = 1k, 4k, 16k\n"
     "errors = 3 / sqrt(ns)\n"
     "print errors < 0.05, mean(errors), slope(ns, errors)"},
    {"control", "for, while, if, try and default",
     OPTION_CHOICES("for", "in", "while", "if", "else", "end", "try", "skip", "break", "default",
                    "failure"),
     write_control,
     "default rows = 2000\n"
     "generate sphere d=5 n=rows\n"
     "for e in 0, 1, 4\n"
     "    try\n"
     "        learn moment eps=e\n"
     "        if run.error < 0.1; break; end\n"
     "    else\n"
     "        print failure\n"
     "    end\n"
     "end"},
    {"indexing", "items, slices and matrices", OPTION_CHOICES("slices", "matrices"), write_indexing,
     "generate sphere d=3 n=100\n"
     "X = data.private\n"
     "w = mean(X[data.private_y > 0])\n"
     "w[3] = 0\n"
     "print mean(sign(dot(X, w)) != data.private_y), X[1, 1:2]"},
    {"function", "writing your own functions", OPTION_CHOICES("return"), write_function,
     "function clip(x, radius=1)\n"
     "    return x / max(radius, norm(x))\n"
     "end\n"
     "print clip([3, 4]), clip([3, 4], 10)"},
    {"randomizer", "writing your own randomizer", NULL, write_randomizer,
     "randomizer coin(z, eps)\n"
     "    kept = tanh(eps / 2)\n"
     "    return (2 * bernoulli((1 + kept * z) / 2) - 1) / kept\n"
     "end\n"
     "audit coin trials=20k"},
    {"learner", "writing your own learner", OPTION_CHOICES("ask", "fit", "stage"), write_learner,
     "function pull(x, y, w)\n"
     "    return y * x / norm(x) * (y * dot(w, x) < 1)\n"
     "end\n"
     "learner perceptron(rounds=20)\n"
     "    w = zeros(d)\n"
     "    for t in seq(1, rounds)\n"
     "        w = w + ask(pull, floor(n / rounds), w)\n"
     "    end\n"
     "    return w\n"
     "end\n"
     "generate sphere d=10 n=20k\n"
     "learn perceptron eps=2"},
    {"generator", "writing your own distribution", NULL, write_generator,
     "generator heavy(d=10, nu=3)\n"
     "    w = direction\n"
     "    x = normal(1, d) / sqrt(mean(normal(1, nu)^2))\n"
     "    return x, sign(dot(w, x))\n"
     "end\n"
     "generate heavy nu=5 n=2000 public=500 test=1000"},
    {"fields", "what data sets, runs and tables can tell you",
     OPTION_CHOICES("data", "run", "table"), write_fields,
     "generate sphere d=5 n=2000\n"
     "learn hinge\n"
     "t = run.history\n"
     "t.percent = 100 * t.error\n"
     "print data.d, run.eps, t.percent[t.rows]"},
    {"randomness", "seeds, and what they promise", NULL, write_randomness,
     "generate sphere d=5 n=2000\n"
     "a = learn moment seed=1\n"
     "b = learn moment seed=1\n"
     "assert a.w == b.w"},
    {"limits", "how large things may be", NULL, write_limits,
     "set memory=100M\n"
     "try; generate sphere d=1000 n=1M; else; print failure; end"},
    {"prompt", "the keys, at the prompt and in the live view", OPTION_CHOICES("keys", "view"),
     write_prompt, "complete \"learn self\""},
    {0},
};
