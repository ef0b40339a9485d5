import java.nio.file.*;
import lts.*;
import lts.ltl.AssertDefinition;

/**
 * Runs LTSA without its window. The arguments come in threes: a file, a composition, and a check, which is
 * "safety", "properties", "progress" or the name of an assertion.
 */
public class Headless implements LTSOutput {
    static final String VIOLATION = "Trace to property violation in ";
    String violated;

    public void out(String text) { System.out.print(text); }

    public void outln(String text) {
        System.out.println(text);
        if (text.startsWith(VIOLATION)) violated = text.substring(VIOLATION.length(), text.length() - 1);
    }

    public void clearOutput() {}

    void check(String source, String target, String check) {
        LTSInput text = new LTSInputString(source);
        CompositeState state = new LTSCompiler(text, this, System.getProperty("imports", ".")).compile(target);
        // Given a name that it does not know, LTSA takes any composition.
        if (!state.name.split("\\(")[0].equals(target)) throw new LTSException("no composition " + target);
        if (Boolean.getBoolean("alphabets")) {
            for (Object each : state.machines) {
                CompactState machine = (CompactState) each;
                outln("Alphabet of " + machine.name + " is " + String.join(" ", machine.alphabet));
            }
        }
        switch (check) {
            case "safety":
                state.analyse(this);
                break;
            case "properties": // LTSA stops at the first violation, so it is asked again without that one
                do {
                    violated = null;
                    state.analyse(this);
                } while (state.machines.removeIf(each -> ((CompactState) each).name.equals(violated)));
                break;
            case "progress":
                state.checkProgress(this);
                break;
            default:
                state.checkLTL(this, AssertDefinition.compile(this, check));
        }
    }

    public static void main(String[] arguments) throws Exception {
        SymbolTable.init();
        ProgressCheck.strongFairFlag = Boolean.getBoolean("fairChoice"); // stronger than weak fairness
        Diagnostics.warningsAreErrors = Boolean.getBoolean("strict");
        for (int i = 0; i < arguments.length; i += 3) {
            System.out.println("== " + arguments[i] + " " + arguments[i + 1] + " " + arguments[i + 2]);
            String source = Files.readString(Path.of(arguments[i]));
            try {
                new Headless().check(source, arguments[i + 1], arguments[i + 2]);
            } catch (LTSException error) {
                long line = 0;
                if (error.marker instanceof Integer) { // a position in the text
                    line = 1 + source.chars().limit(Math.max(0, (Integer) error.marker)).filter(c -> c == '\n').count();
                }
                System.out.println("ERROR line:" + line + " - " + error.getMessage());
                System.exit(1);
            }
        }
    }
}
