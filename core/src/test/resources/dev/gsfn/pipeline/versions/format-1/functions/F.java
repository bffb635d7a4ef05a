package fn;

public class F {
    @com.molo17.gluesync.commons.function.GsFunction
    public static String tag(String v) {
        return v + "3";
    }
}
