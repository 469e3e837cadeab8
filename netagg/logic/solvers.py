"""The two solvers, each given plain SMT-LIB text in a fresh context.

Neither can be relied on to keep a time limit, so call them in a process that can be killed.
"""

from .kernel import SOLVERS


def ask_z3(script: str, seed: int = 0) -> str:
    import z3

    seeds = ("smt.random_seed", "sat.random_seed", "nlsat.seed")
    options = "".join(f"(set-option :{option} {seed})\n" for option in seeds)
    context = z3.Context()
    return str(z3.Z3_eval_smtlib2_string(context.ref(), options + script)).strip()


def ask_cvc5(script: str, seed: int = 0) -> str:
    import cvc5

    solver = cvc5.Solver(cvc5.TermManager())
    solver.setOption("incremental", "false")
    solver.setOption("seed", str(seed))
    solver.setOption("sat-random-seed", str(seed))
    parser = cvc5.InputParser(solver)
    parser.setStringInput(cvc5.InputLanguage.SMT_LIB_2_6, script, "query")
    output = ""
    while not (command := parser.nextCommand()).isNull():
        output += command.invoke(solver, parser.getSymbolManager())
    return output.strip()


def ask_both(script: str, seed: int = 0) -> dict[str, str]:
    """Each solver's whole output, so that an error beside `unsat` is not `unsat`."""
    return dict(zip(SOLVERS, (ask_z3(script, seed), ask_cvc5(script, seed)), strict=True))
