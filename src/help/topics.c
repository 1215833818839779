/* The pages of the manual that are about the language itself. */
#include "help/topics.h"

#include "lang/value/fields.h"
#include "lang/value/functions.h"

static void write_syntax(struct page *page)
{
    page->part(page, PAGE_HEADING, "Usage");
    page->part(page, PAGE_USAGE,
               "COMMAND WORD... key=value...\n"
               "NAME = COMMAND ...\n"
               "NAME = EXPRESSION");
    page->part(page, PAGE_PROSE,
               "A command ends at the end of the line, or at a semicolon. A # at the start of a "
               "word begins a comment. A backslash at the end of a line continues the command on "
               "the next. A command that fails changes no variable, and a script stops at its "
               "first error. You can paste code from a document, since its no-break spaces, "
               "dashes and curly quotes are read as plain ones outside strings.\n\n"
               "'mine = learn moment' stores the result as mine. If you give no name, a data set "
               "is stored as 'data', a run as 'run' and a table as 'table'. But attack, audit, "
               "budget, compare, evaluate, query and theory only print a result that you do not "
               "name. If a command needs an object and you name none, it takes the newest of the "
               "right kind. After 'a = b', changing a does not change b.\n\n"
               "A variable called eps does not set the option eps, so write eps=eps. Any name can "
               "be a variable, except pi, inf, yes, no and the keywords: and, break, default, "
               "else, end, for, function, if, in, not, or, return, skip, try and while.\n\n"
               "Your variable or function may have the name of a command. After 'step = 2', "
               "'step' is still the command, and 'step step' takes two steps. Wherever the name "
               "reads as an expression it means yours, as in 'print step', 't = step + 1', "
               "'step[1] = 3' and 'step.x'.\n\n"
               "A relative file name is looked for in the working directory, and then beside the "
               "running script. Files are written in the working directory.");
}

static void write_values(struct page *page)
{
    page->part(page, PAGE_PROSE,
               "Each option takes one kind of value, and the kind decides how the value is read.");
    page->entry(
        page, "number",
        "a number such as 0.5, 1e-6, 20k, 1M or 2G, in every locale, or an expression such "
        "as eps=e/2. Put an expression in parentheses if it has spaces. A count is rounded");
    page->entry(page, "object",
                "an expression that gives a data set, a run or a table. If a name could be either "
                "an object or a file, it means the object; put it in quotes to mean the file");
    page->entry(page, "word",
                "a choice, a column or a file. It needs no quotes unless it has a space or a "
                "semicolon, as in positive=>50K. To use a variable's value, write \"{name}\"");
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
               "An operator works on each item of a list, so [1, 2, 4] * 2 is [2, 4, 8]. A "
               "comparison gives 1 if it is true and 0 if it is false. You can also write those "
               "as 'yes' and 'no'.\n\n"
               "An item of a list that has no value, such as 0/0, is missing, and is written as "
               "nan. min, max, sum, mean, median and sd leave missing items out. nan equals "
               "nothing, not even itself, so test for it with missing(x).");
    page->part(page, PAGE_HEADING, "Operators, in the order in which they are applied");
    page->entry(page, "a.name  a[i]",
                "a field or a column, and item i, counted from 1 ('help indexing')");
    page->entry(page, "^", "the power; -2^2 is -4");
    page->entry(page, "* / %",
                "product, quotient and remainder; a remainder has the sign of the divisor");
    page->entry(page, "+ -", "sum and difference");
    page->entry(page, "== != < <= > >=", "comparisons of numbers, or of strings");
    page->entry(page, "not, and, or",
                "logic, in this order; the right side is skipped if a single number on the left "
                "settles the answer");
    page->part(page, PAGE_HEADING, "Functions");
    for (const struct function *function = functions; function->name; function++) {
        page->entry(page, function->usage, function->help);
    }
}

static void write_control(struct page *page)
{
    page->part(page, PAGE_PROSE,
               "A block is a group of commands, and 'end' closes it. You can write a block on one "
               "line with semicolons. You can also type it at the prompt, where Ctrl-C discards a "
               "block that is still open.");
    page->entry(page, "for NAME in LIST",
                "runs the block for each item; 'skip' goes on to the next, and 'break' leaves");
    page->entry(page, "while EXPRESSION",
                "repeats the block for as long as the expression is true");
    page->entry(page, "if EXPRESSION",
                "runs the block if the expression is true, which means not 0; 'else' or 'else if' "
                "may follow");
    page->entry(page, "try",
                "if a command in the block fails, runs what follows 'else', with the message in "
                "the variable 'failure'. It does not catch Ctrl-C");
    page->entry(page, "default NAME = X",
                "sets NAME to X, unless 'nldp -D NAME=...' or 'source FILE NAME=...' has set it");
}

static void write_indexing(struct page *page)
{
    page->part(page, PAGE_PROSE,
               "Brackets pick items from a list, a matrix or a column. You can read each form "
               "below, or assign to it. If you assign a single value, every chosen place gets it. "
               "Assigning just past the end adds an item or a row.");
    page->entry(page, "x[2], x[3, 1]", "the items at those positions, counted from 1");
    page->entry(page, "x[2:4]",
                "items 2, 3 and 4; x[2:] goes to the end, and x[:4] starts at the beginning");
    page->entry(page, "x[x > 0]",
                "the items for which a comparison is true. You can store the comparison in a list "
                "or a column first, or multiply two. If the 0s and 1s are plain numbers, as from a "
                "file, write x[t.keep == 1]");
    page->entry(page, "A[i], A[i, j]", "a row of a matrix, and one number; A[:, j] is a column");
    page->entry(page, "t.error[2]", "a cell of a table");
    page->part(page, PAGE_HEADING, "Matrices");
    page->part(page, PAGE_PROSE,
               "A matrix is a list of rows, such as data.public. zeros(rows, columns) and "
               "matrix(xs, columns) make one. len(A) counts the rows, 'for' goes through them, "
               "and [A, row] adds one. mean(A) is the mean row, and sum, min and the other "
               "summaries also work down the columns.\n\n"
               "Operators work on each number. A list is combined with every row, and a matrix of "
               "one column is combined with every column. So A / matrix(norm(A), 1) divides each "
               "row by its own length.");
}

static void write_function(struct page *page)
{
    page->part(page, PAGE_HEADING, "Usage");
    page->part(
        page, PAGE_USAGE,
        "function NAME(PARAMETER, PARAMETER=NUMBER, ...)\n    ...\n    return EXPRESSION\nend");
    page->part(page, PAGE_PROSE,
               "A function computes a value, and does nothing else. It cannot run commands, and "
               "the variables that it sets are its own. It can read your other variables, except "
               "when a learner or a randomizer calls it. It may call itself, up to 200 calls "
               "deep.\n\n"
               "A call may name its last arguments, as in clip(x, radius=2). A function's name is "
               "a value that you can pass, assign or return: after f = sqrt, f(9) is 3.\n\n"
               "A function and a variable may have the same name. If your function has the name "
               "of a built-in function, yours is used. 'list' names your functions, and 'delete "
               "NAME' forgets one. 'help expressions' lists the built-in functions.");
}

static void write_randomizer(struct page *page)
{
    page->part(page, PAGE_HEADING, "Usage");
    page->part(page, PAGE_USAGE, "randomizer NAME(z, eps)\n    ...\n    return REPORT\nend");
    page->part(page, PAGE_PROSE,
               "A randomizer adds the noise that hides one user's value. Yours is given z, a "
               "vector of length at most 1. It must return a noisy report with as many numbers as "
               "z, and the report's mean must be z. Draw the noise with laplace(), bernoulli() "
               "and the like. A randomizer cannot see your variables. If it fails on a user's z, "
               "it is run again on z = 0, and reveal=yes shows the error.\n\n"
               "Use it with mechanism=NAME, 'randomize' or 'audit'. nldp cannot prove that it is "
               "private, so summaries, the budget and saved models say that its ε is only "
               "claimed. If it has a third parameter, delta, it claims (ε, δ). 'audit NAME d=8' "
               "tests the claim, and compares its bias and variance with PrivUnit's.");
}

static void write_learner(struct page *page)
{
    page->part(page, PAGE_HEADING, "Usage");
    page->part(page, PAGE_USAGE,
               "learner NAME(OPTION=NUMBER, ...)\n    ... ask(FUNCTION, COUNT, ...) ...\n    "
               "... fit(METHOD, COUNT, OPTION=VALUE, ...) ...\n    stage \"NAME\"\n    "
               "return WEIGHTS\nend");
    page->part(page, PAGE_PROSE,
               "Once you have defined a learner, you can use it like any built-in method. It sees "
               "n, d, eps, its own options, and the public rows in the matrix public. It cannot "
               "see your variables, and it reaches the private rows only through ask and fit. It "
               "must return d weights, which define a halfspace, or a linear function if the "
               "labels are real numbers. While it runs, its variable w is shown as its model, and "
               "each ask is one step.\n\n"
               "ask(F, count, ...) puts a question to the next count users. Each user computes "
               "F(x, y, ...) on their own row, clips the result to length at most 1, and sends a "
               "noisy report through the run's mechanism=. ask returns the mean report. No user "
               "is asked twice, so the model is ε-private whatever your script does. With "
               "trust=central, a curator instead adds noise once, to the mean of the clipped "
               "values.\n\n"
               "fit(METHOD, count, ...) runs another learner on the next count users at the run's "
               "ε, and returns its weights. Give its options by name, as in fit(stwn, 0, w=w). "
               "The count is 0 there because stwn reads only public rows. The whole run has the "
               "weakest guarantee that any of its parts has.\n\n"
               "stage \"NAME\" starts a step of the stage with that name. run.weak is the error "
               "at the end of the last stage that asks users.\n\n"
               "Each ask first tries F on public rows, and an error there ends the run. On a "
               "private row an error must reveal nothing, so that user's value becomes 0. The "
               "same happens if F returns the wrong number of values or does too much work. Any "
               "number from F that is not finite counts as 0. reveal=yes shows such errors.");
}

static void write_generator(struct page *page)
{
    page->part(page, PAGE_HEADING, "Usage");
    page->part(page, PAGE_USAGE,
               "generator NAME(OPTION=NUMBER, ...)\n    ...\n    return FEATURES, LABEL\nend");
    page->part(page, PAGE_PROSE,
               "A generator draws one row, and returns its features and then its label. "
               "'generate', 'sweep', 'solve' and 'explore' use yours like a built-in one. Besides "
               "its own options, it takes n=, public=, test=, flip= and stretch=. If it has an "
               "option called d, that is the number of features.\n\n"
               "Labels of -1 and 1, or of 0 and 1, are two classes. Any other labels are real "
               "numbers for regression, and must lie between -1 and 1. A generator sees its "
               "options, and none of your variables. Three names have a special meaning in it.");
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
               "A field is a named part of an object, such as run.error or data.n. Reading a "
               "field that does not apply is an error. For example, run.angle needs a known true "
               "rule. defined(run.angle) says whether the field is there.");
    write_fields_of(page, VALUE_DATA, "A data set");
    write_fields_of(page, VALUE_RUN, "A run");
    write_fields_of(page, VALUE_TABLE, "A table");
    page->entry(page, "COLUMN",
                "a list: t.error, or t[\"hours-per-week\"]. Assigning to it adds the column");
}

static void write_randomness(struct page *page)
{
    page->part(page, PAGE_PROSE,
               "The random seed is the number from which all random draws are computed. With the "
               "same seed, the same commands give the same numbers on one build of nldp. It makes "
               "no difference how many threads you use, whether you step or watch a run, or "
               "whether you split a sweep into shards. If you set no seed, the system picks one, "
               "and 'seed' shows it.\n\n"
               "Every command that uses randomness also takes seed=, as in the example. The "
               "command then gives the same result on the same data, whatever ran before, and "
               "does not affect the commands after it.\n\n"
               "normal(), laplace() and the other random functions follow the seed too. They have "
               "a sequence of their own, so calling them changes no command's numbers. A command "
               "that fails changes no later numbers either, except for a run that fails midway, "
               "whose noise is spent. Two different releases on the same budget never get the "
               "same noise.\n\n"
               "Whoever knows the seed can recompute the noise. A fixed seed is for experiments "
               "that others repeat, and protects nobody.");
}

static void write_limits(struct page *page)
{
    page->part(page, PAGE_PROSE,
               "If you go past one of these limits, nldp refuses at once and names the limit. "
               "Long work shows the time that is left, and Ctrl-C stops it.");
    page->entry(page, "text", "1 MB in a line or a string, 4 MB in a block");
    page->entry(page, "nesting",
                "200 levels of expressions, 200 of calls, and 200 of blocks and 'source' together");
    page->entry(page, "lists", "ten million values");
    page->entry(page, "your own",
                "64 randomizers, 64 learners and 64 generators, each with up to 32 parameters and "
                "1,000 variables");
    page->entry(page, "degree", "16 in a learner, 256 in 'approximate'");
    page->entry(page, "features", "10,000, and 1,000 for ftrl");
    page->entry(page, "trials", "a million runs in a sweep, or trials in an audit");
    page->entry(page, "memory",
                "what 'set memory=' says; by default half of what the system allows nldp, counting "
                "rlimits and cgroups");
}

static void write_prompt(struct page *page)
{
    page->part(page, PAGE_PROSE,
               "At the prompt, you can type an expression alone to see its value. ? means help, "
               "ls means list, and exit means quit. Lines are edited with GNU Readline, as in "
               "bash. If you mistype a line in a block, you are asked for that line again. 'edit "
               "NAME' opens a definition in your editor. Output that is taller than the terminal "
               "is shown a page at a time, by the program in $PAGER.");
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
    page->entry(page, "s, b, n",
                "s takes one step, b goes one step back, and n goes to the end of the stage");
    page->entry(page, "l, v", "l shows the algorithm with its values, and v shows the variables");
    page->entry(page, "+ -, f", "+ is faster, - is slower, and f finishes at full speed");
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
     "print \"{data.n} rows, {data.positives / data.labelled:.0%} of them positive\""},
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
    {"randomness", "random seeds, and how to repeat a result", NULL, write_randomness,
     "generate sphere d=5 n=2000\n"
     "a = learn moment seed=1\n"
     "b = learn moment seed=1\n"
     "assert a.w == b.w"},
    {"limits", "the largest sizes that nldp accepts", NULL, write_limits,
     "set memory=100M\n"
     "try; generate sphere d=1000 n=1M; else; print failure; end"},
    {"prompt", "the keys, at the prompt and in the live view", OPTION_CHOICES("keys", "view"),
     write_prompt, "complete \"learn self\""},
    {0},
};
