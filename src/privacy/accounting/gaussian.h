/* Exact accounting for releases with Gaussian noise (Balle and Wang 2018).
 *
 * One number describes such a release: μ = sensitivity/σ, where the sensitivity is how far one row
 * can move the true answer. Several releases together are as private as one with μ = √(Σ μ²). */
#ifndef NLDP_PRIVACY_ACCOUNTING_GAUSSIAN_H
#define NLDP_PRIVACY_ACCOUNTING_GAUSSIAN_H

/* Returns the smallest δ at which a release with this `mu` is (eps, δ)-private, which is
 * Φ(μ/2 - ε/μ) - e^ε Φ(-μ/2 - ε/μ). */
double gaussian_delta(double eps, double mu);

/* Returns the largest μ at which a release is (eps, delta)-private. */
double gaussian_mu(double eps, double delta);

/* Returns the smallest ε at which a release with this `mu` is (ε, delta)-private. */
double gaussian_eps(double mu, double delta);

#endif
