import org.apache.ignite.table.Tuple;
import org.gridgain.dr.conversion.BinaryObjectReader;
import org.gridgain.dr.conversion.EntryTransformer;
import org.gridgain.dr.conversion.Result;

/** Joins a key of two columns into one, and takes empty carts out of the target. */
public class Carts implements EntryTransformer {

    @Override
    public Result transform(BinaryObjectReader keyReader, BinaryObjectReader valueReader) {
        Tuple key = Tuple.create().set("cart", keyReader.readField("region") + "-" + keyReader.readField("id"));
        if (valueReader == null) {
            return Result.remove(key);
        }
        long items = valueReader.readField("items");
        return items == 0 ? Result.remove(key) : Result.upsert(key, Tuple.create().set("items", items));
    }
}
