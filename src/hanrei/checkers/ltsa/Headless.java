import java.nio.file.*;
import lts.*;
import lts.ltl.AssertDefinition;

/** Runs LTSA without its window. The arguments come in threes: a file, a composition, and a check. */
public class Headless implements LTSOutput {
    static final String VIOLATION = "Trace to property violation in ";
    String violated;

    public void out(String text) { System.out.print(text); }

    public void outln(String text) {
        System.out.println(text);
        if (text.startsWith(VIOLATION)) violated = text.substring(VIOLATION.length(), text.length() - 1);
    }

    public void clearOutput() {}

    void check(String file, String target, String check) throws Exception {
        LTSInput text = new LTSInputString(Files.readString(Path.of(file)));
        CompositeState state = new LTSCompiler(text, this, ".").compile(target);
        // Given a name that it does not know, LTSA takes any composition.
        if (!state.name.equals(target)) throw new IllegalArgumentException("no composition " + target);
        if (check.equals("progress")) {
            state.checkProgress(this);
        } else if (!check.equals("safety")) {
            state.checkLTL(this, AssertDefinition.compile(this, check));
        } else {
            // LTSA stops at the first violation, so the search is repeated without that property.
            do {
                violated = null;
                state.analyse(this);
            } while (state.machines.removeIf(machine -> ((CompactState) machine).name.equals(violated)));
        }
    }

    public static void main(String[] arguments) throws Exception {
        SymbolTable.init();
        ProgressCheck.strongFairFlag = false; // fair choice is stronger than weak fairness
        Diagnostics.warningsAreErrors = true; // or an index out of range would become the state ERROR
        for (int i = 0; i < arguments.length; i += 3) {
            System.out.println("== " + arguments[i] + " " + arguments[i + 1] + " " + arguments[i + 2]);
            new Headless().check(arguments[i], arguments[i + 1], arguments[i + 2]);
        }
    }
}
