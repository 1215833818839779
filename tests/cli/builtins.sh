#!/usr/bin/env bash
# The functions that pick, solve and tabulate; the missing value; and saving lists and matrices.
# shellcheck source=../tap.bash
source "$NLDP_SOURCE/tests/tap.bash"

test_argmax_and_argmin_give_the_first_extreme_and_skip_missing_values() {
    prints 'print argmax([nan, 3, 7, 7, -1]), argmin([nan, 3, 7, -1, -1]), argmax([-inf, -inf])' '3 4 1'
    prints 'print argmax(matrix([1, 9, 5, 2], 2))' '2 1'
    refuses 'print argmax([nan, nan])' 'argmax needs more values'
}

test_unique_keeps_the_order_of_first_appearance() {
    prints 'print unique([3, 0, nan, 3, -0, 1, 0.1 + 0.2])' '3 0 1 0.3'
    prints 'print unique(["b", "a", "b"]); print len(unique([]))' $'b a\n0'
}

test_nan_is_missing_unless_a_variable_has_that_name() {
    prints 'x = 1, nan, 3; print mean(x), missing(x), x[not missing(x)], nan + 1' '2 0 1 0 1 3 nan'
    prints 'function f(x); return nan; end; print f(1); nan = 4; print nan, f(1)' $'nan\n4 4'
    prints 'function f(nan); return 2 * nan; end; print f(3), missing(["", "a"])' '6 1 0'
    prints 'append t a=1; append t a=nan; t.a[1] = nan; print missing(t.a)' '1 1'
    prints 'print numeric(nan), numeric([1, 2]), numeric("1"), numeric(abs)' '1 1 0 0'
}

test_new_names_leave_those_of_a_script_alone() {
    prints 'function argmax(x); return 9; end; choice = 2; unique = 3; print argmax(1), choice, unique' '9 2 3'
}

# Each share is of 60,000 draws, so its standard deviation is at most 0.0021, and 0.011 is five.
test_choice_and_shuffle_have_the_right_chances() {
    runs 'x = choice([1, 2, 3, 4], 60k, [0, 1, 3, 0]); assert min(x) == 2 and max(x) == 3
        assert abs(mean(x == 2) - 1 / 4) < 0.011
        x = choice([1, 2, 3], 60k); for i in 1, 2, 3; assert abs(mean(x == i) - 1 / 3) < 0.011; end
        codes = zeros(60k); for i in seq(1, 60k); codes[i] = dot(shuffle([1, 2, 3]), [100, 10, 1]); end
        assert len(unique(codes)) == 6
        for c in unique(codes); assert abs(mean(codes == c) - 1 / 6) < 0.011; end'
    prints 'A = matrix([1, 2, 3, 4, 5, 6], 2); B = shuffle(A); print B[:, 2] - B[:, 1], sum(B)
        print len(choice(A)), len(choice(A, 5)), choice(["a"], 2)' $'1 1 1 9 12\n2 5 a a'
    refuses 'print choice([1, 2], [0.5, 0.5])' 'the count of choice(xs, count, weights)'
    refuses 'print choice([1, 2], 1, [1, -1])' '0 or more, not -1'
    refuses 'print choice([1, 2], 1, [1])' 'a weight for each'
    refuses 'print choice([])' 'has none'
}

test_solve_and_eigenvectors_match_closed_forms() {
    prints 'print solve(matrix([0, 2, 1, 3], 2), [4, 7]), acos(-1) == pi' '1 2 1'
    prints 'X = solve(matrix([1, 2, 3, 4], 2), matrix([1, 0, 2, 0, 1, 4], 3)); print round(X[2] * 10)' '15 -5 10'
    runs 'A = matrix([2, 1, 1, 2], 2); V = eigenvectors(A)
        assert norm(eigenvalues(A) - [3, 1]) < 1e-12
        assert norm(V[1] - [1, 1] / sqrt(2)) + norm(V[2] - [1, -1] / sqrt(2)) < 1e-12'
    refuses 'print solve(matrix(seq(1, 9), 3), [1, 0, 0])' singular
    refuses 'print solve(matrix(seq(1, 6), 3), [1, 0])' 'a square matrix'
    refuses 'print eigenvalues(matrix([1, 2, 3, 4], 2))' 'A[1, 2] is not A[2, 1]'
    refuses 'print eigenvalues(matrix([1, nan, nan, 4], 2))' 'finite numbers'
}

# The matrix has 250,000 numbers, and only its 500³ steps pass the allowance of 100,000,000.
test_a_device_pays_the_cubic_cost_of_a_decomposition() {
    for call in 'solve(A, A[1])' 'eigenvalues(A)' 'eigenvectors(A)[1]' 'g(A)[1]'; do
        refuses "function f(x, eps); A = matrix(zeros(250k), 500); g = eigenvectors; return $call; end
            audit f first=0 second=1" 'works too long'
    done
}

test_a_table_is_made_from_lists_and_goes_to_standard_output() {
    prints 't = table("n", [1, 2], "who", "a", ["p", "q"], matrix([5, nan, 7, 8], 2)); save t -' \
        $'n,who,p,q\n1,a,5,\n2,a,7,8'
    prints 't = table("a", 1, "b", 2, "c", 3, "d", 4, "e", 5, "f", 6); save t -' $'a,b,c,d,e,f\n1,2,3,4,5,6'
    refuses 't = table("a", [1, 2], "b", [1, 2, 3])' "'b' has 3 values, but 'a' has 2"
    refuses 't = table("a", 1, "a", 2)' 'two columns'
    refuses 't = table([1, 2], [3, 4])' 'a name for each list'
    refuses 't = table([1, 2], n=[3, 4])' 'a name for each list'
    prints 't = table(n=[1, 2], who="a"); save t -' $'n,who\n1,a\n2,a'
    prints 'f = table; t = f("a b", 1, error=2); save t -' $'a b,error\n1,2'
    prints 'function table(n); return n + 1; end; print table(n=1)' 2
    runs 'x = 1, 2; save x -'
    expect_equal "$out" $'value\n1\n2'
    [[ ! -e - ]] || fail 'a file called - was written'
}

test_lists_and_matrices_are_saved_exactly() {
    prints 'A = matrix(normal(1, 6), 2); save A a.csv; t = read a.csv; print t.x2 == A[:, 2]' '1 1 1'
    prints 'append t a=7; x = 1, 2; save -' $'a\n7'
}

run_tests
