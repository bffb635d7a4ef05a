package dev.gsfn.engine.plan;

import static java.util.Objects.requireNonNull;

import dev.gsfn.config.Entity;
import dev.gsfn.config.Name;
import dev.gsfn.config.Operations;
import dev.gsfn.config.TableTemplate;
import dev.gsfn.engine.CallContext;
import dev.gsfn.engine.RowStep;
import dev.gsfn.engine.Rules;
import dev.gsfn.engine.entity.ColumnPlacement;
import dev.gsfn.problem.EventFailure;
import dev.gsfn.row.BoundedCache;
import dev.gsfn.row.Change;
import dev.gsfn.row.ImageSemantics;
import dev.gsfn.row.Keys;
import dev.gsfn.row.Op;
import dev.gsfn.row.Row;
import dev.gsfn.row.Shape;
import dev.gsfn.row.Table;
import dev.gsfn.row.value.PlainEncoding;
import java.util.BitSet;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Applies an entity to one table's changes, in this order: types, {@code where}, row code, bindings, column rules. */
public final class EntityPlan implements TablePlan {
    private final TableRules rules;
    private final BoundedCache<Table, Table> targets;
    private final BoundedCache<Shape, Shape> typedShapes;
    private final UnsentValues unsent;
    private final String label;
    private final BoundedCache<Shape, SourceChecks> sourceChecks;
    private final @Nullable DeleteMark deleteMark;
    private final @Nullable UnchangedUpdates unchanged;
    private final @Nullable Filter filter;
    private final @Nullable MinimalImages minimal;
    private final @Nullable MinimalInserts minimalInserts;
    private final @Nullable RowStep step;
    private final BoundedCache<Shape, ImagePlan> images;
    private final BoundedCache<Shape, ImagePlan> keyImages;
    private final boolean isOpaque;
    private final Keys keys = new Keys();
    private @Nullable SparseRows sparse;
    private @Nullable TargetWriters writers;

    /** The checks of a whole source row against the key and {@code where}. */
    private record SourceChecks(MissingColumnCheck missing, ExpectedColumns.Check expected, boolean hasWholeKey) {}

    public EntityPlan(Entity entity, Table table, Rules project, CallContext calls) {
        rules = new TableRules(entity, table, project, calls);
        typedShapes = new BoundedCache<>(rules::typed);
        unsent = new UnsentValues(table, rules.listedColumns(), calls);
        label = entity.isDefaults() ? table.toString() : entity.name();
        Name mark = entity.operations().deleteMark();
        deleteMark = mark == null ? null : new DeleteMark(mark, rules);
        unchanged = entity.operations().updates() == Operations.Updates.CHANGED ? new UnchangedUpdates(rules) : null;
        filter = entity.where() == null ? null : new Filter(entity.where(), rules);
        minimal = filter != null && MinimalImages.mayOccur(table.semantics()) ? new MinimalImages(filter, rules) : null;
        minimalInserts = MinimalInserts.of(rules);
        step = entity.code() == null ? null : project.steps().stepOf(entity, calls);

        ExpectedColumns hidden = ExpectedColumns.hidden(rules);
        images = new BoundedCache<>(shape -> new ImagePlan(rules, shape, false, hidden));
        keyImages = new BoundedCache<>(shape -> new ImagePlan(rules, shape, true, hidden));
        ExpectedColumns needed = ExpectedColumns.ofKeyAndFilter(rules);
        sourceChecks = new BoundedCache<>(shape -> sourceChecks(shape, needed));
        isOpaque = table.isOpaque();
        ImageSemantics semantics = rules.previousIsWhole()
                ? new ImageSemantics(table.semantics().omitted(), ImageSemantics.Previous.WHOLE)
                : table.semantics();
        targets = new BoundedCache<>(keyed -> target(entity, keyed).with(semantics));
    }

    private SourceChecks sourceChecks(Shape shape, ExpectedColumns needed) {
        MissingColumnCheck missing = MissingColumnCheck.ofSourceRow(rules, shape);
        BitSet all = new BitSet();
        all.set(0, shape.size());
        // Row code may let any column out.
        return new SourceChecks(
                missing,
                needed.of(
                        shape,
                        missing.required(),
                        null,
                        step == null ? images.get(shape).unruled() : all),
                rules.hasWholeKey(shape));
    }

    @Override
    public Table target() {
        return targets.get(rules.table());
    }

    private Table target(Entity entity, Table source) {
        if (entity.target().key() != null && rules.requireKey().isEmpty()) {
            throw new EventFailure(
                    "`target.key` adds to the source's key, and this table has none; name one under `source.key`");
        }
        List<String> key = source.key();
        Table keyed = key == null
                ? source
                : source.withKey(keyImages
                        .get(Shape.of(key, PlainEncoding.UNTYPED))
                        .output()
                        .names());
        Name name = entity.target().table();
        return name == null ? keyed : TableTemplate.fill(name, keyed);
    }

    @Override
    public String label() {
        return label;
    }

    /** How a message names the rules. */
    public String subject() {
        return (rules.entity().isDefaults() ? "table " : "entity ") + label;
    }

    @Override
    public Table source() {
        return rules.table();
    }

    @Override
    public @Nullable Change apply(Change original) {
        if (rules.entity().target().table() != null) {
            writers = writers == null ? new TargetWriters(rules.table(), target()) : writers;
            writers.note(rules.calls().counters());
        }
        if (step != null || !SparseRows.takes(original)) {
            return applyToAllColumns(original);
        }
        if (sparse == null) {
            sparse = new SparseRows(rules, this::applyToAllColumns);
        }
        return sparse.apply(original);
    }

    private @Nullable Change applyToAllColumns(Change original) {
        if (original.op() == Op.TRUNCATE) {
            return truncate(original);
        }
        if (isOpaque && !rules.entity().hasRules()) {
            return original;
        }
        if (isOpaque) {
            original.table().requireReadable();
            throw new EventFailure(
                    "MongoDB's events hold documents as text, not columns, so rules cannot be applied to them");
        }
        if (original.op() == Op.DELETE && rules.entity().operations().deletes() == Operations.Deletes.SKIP) {
            return null;
        }
        if (original.op() == Op.DELETE && original.key() == null && original.before() == null) {
            throw new EventFailure(
                    "the delete has neither a key nor a previous image, so it names no row; save the events with their keys");
        }
        if (minimalInserts != null && original.op() == Op.INSERT) {
            checkInsert(minimalInserts, wholeImage(original).shape());
        }
        Change change = unsent.complete(unsent.withPreviousKey(typed(original), rules));
        boolean isWhole = isWhole(change);
        if (isWhole) {
            checkSourceRow(wholeImage(change).shape(), change.op());
        } else if (change.after() != null) {
            sourceChecks.get(change.after().shape()).expected.learn();
        }
        return switch (judge(change)) {
            case STAYS -> stay(change, isWhole);
            case MAY_ENTER -> transform(change, isWhole, true);
            case ENTERS -> transform(change.with(Op.INSERT, null, change.after()), isWhole, true);
            case LEAVES -> leave(change);
            case OUTSIDE -> drop(change);
        };
    }

    private @Nullable Change truncate(Change original) {
        String otherSource =
                writers == null ? null : writers.other(rules.calls().counters());
        boolean passes = Truncates.pass(rules.entity(), target(), otherSource, rules.project());
        return passes ? new Change(Op.TRUNCATE, target(), null, null, null, original.origin()) : null;
    }

    private void checkInsert(MinimalInserts inserts, Shape shape) {
        EventFailure failure = inserts.failure(shape);
        if (failure != null) {
            // A column that was renamed has its own, more exact error.
            checkColumns(shape);
            throw failure;
        }
    }

    private Filter.Verdict judge(Change change) {
        if (minimal != null) {
            return minimal.judge(change, unsent.mayLackColumns());
        }
        return filter == null ? Filter.Verdict.STAYS : filter.judge(change);
    }

    private void checkSourceRow(Shape whole, Op op) {
        SourceChecks checks = sourceChecks.get(whole);
        checks.missing.check();
        // A delete that the filter cannot judge is written as its key alone, which is safe whatever the other columns
        // are.
        if (op != Op.DELETE || !checks.hasWholeKey) {
            checks.expected.verify();
        }
    }

    /** Checks a whole row's shape for missing columns, as {@link #apply} would, but calls no code. */
    public void checkColumns(Shape source) {
        Shape typed = typedShapes.get(source);
        checkSourceRow(typed, Op.INSERT);
        if (step == null) {
            images.get(typed).missing().check();
            images.get(typed).hiddenColumns().verify();
        }
    }

    /** Where the rules put the columns of a shape, as they are after any row code. */
    public ColumnPlacement placement(Shape shape) {
        return images.get(typedShapes.get(shape)).placement();
    }

    private @Nullable Change stay(Change change, boolean isWhole) {
        Change result = transform(change, isWhole, false);
        if (result != null && deleteMark != null && result.op() == Op.DELETE) {
            return deleteMark.marked(result);
        }
        if (result == null || unchanged == null || change.op() != Op.UPDATE) {
            return result;
        }
        ImagePlan plan = step == null ? images.get(wholeImage(change).shape()) : null;
        return unchanged.changesNothing(change, result, plan) ? null : result;
    }

    /** A row that the filter keeps out still shows which columns its table has. */
    private @Nullable Change drop(Change change) {
        Row row = change.latest();
        if (step == null && row != null) {
            images.get(row.shape()).hiddenColumns().learn();
        }
        return null;
    }

    public Change typed(Change change) {
        return new Change(
                change.op(),
                rules.table(),
                typed(change.key()),
                typed(change.before()),
                typed(change.after()),
                change.origin());
    }

    private @Nullable Row typed(@Nullable Row row) {
        return row == null ? null : row.as(typedShapes.get(row.shape()));
    }

    /** Whether the change has all of its table's columns, so that a rule that matches none of them is a mistake. */
    private boolean isWhole(Change change) {
        Row before = change.before();
        if (change.op() == Op.DELETE) {
            return before != null && rules.showsWholeRow(before);
        }
        return change.op() != Op.UPDATE || rules.table().semantics().omitted() == ImageSemantics.Omitted.NOTHING;
    }

    private static Row wholeImage(Change change) {
        return requireNonNull(change.latest());
    }

    private @Nullable Change transform(Change source, boolean isWhole, boolean needsAll) {
        Change change = step == null ? source : runCode(step, source);
        if (change == null) {
            return null;
        }
        Row before = change.before();
        Row after = change.after();
        if (before != null || after != null) {
            check(
                    images.get(wholeImage(change).shape()),
                    isWhole && change.op() == source.op() && (step == null || after != null));
        }
        Row newBefore = before == null ? null : previous(before, change.op());
        Row newAfter = after == null ? null : current(after, change, needsAll);
        return new Change(
                change.op(),
                targets.get(change.table()),
                change.key() == null ? null : targetKey(change.key()),
                newBefore,
                newAfter,
                change.origin());
    }

    private @Nullable Change runCode(RowStep code, Change change) {
        // A whole previous image has supplied whatever the update left out.
        boolean mayLackColumns = change.op() == Op.UPDATE
                && unsent.mayLackColumns()
                && (change.before() == null || !rules.previousIsWhole());
        rules.calls().setPartialImage(mayLackColumns ? change.after() : null);
        return code.apply(change);
    }

    private static void check(ImagePlan plan, boolean isWhole) {
        if (isWhole) {
            plan.missing().check();
        } else {
            plan.missing().checkSpelling();
        }
        plan.hiddenColumns().verify();
    }

    private Row previous(Row before, Op op) {
        ImagePlan plan = images.get(before.shape());
        plan.hiddenColumns().verify();
        boolean identifies = rules.table().semantics().previous() == ImageSemantics.Previous.IDENTITY
                || (op == Op.DELETE && plan.isKeyOnly());
        return plan.previous(before, identifies);
    }

    private Row current(Row after, Change change, boolean needsAll) {
        ImagePlan plan = images.get(after.shape());
        if (change.op() != Op.UPDATE) {
            return plan.inserted(after);
        }
        return plan.updated(after, change.before(), unsent.mayLackColumns(), needsAll);
    }

    /** Deletes a row that leaves the filter by its old key alone, since the filter may exist to hide the rest. */
    private @Nullable Change leave(Change change) {
        if (deleteMark != null && change.op() == Op.DELETE) {
            throw new EventFailure(
                    "the delete does not show whether its row passed `where`, and marking it could add a row to the target;"
                            + " have the source send whole previous images, and set `source.previous: full`");
        }
        boolean hasKey = !rules.requireKey().isEmpty();
        Row identity = hasKey ? keys.previous(change) : change.before();
        if (identity == null) {
            throw new EventFailure("the row leaves the filter, but the event does not carry its "
                    + (hasKey ? "key; save the events with their keys" : "previous image; use REPLICA IDENTITY FULL"));
        }
        Change delete =
                new Change(Op.DELETE, change.table(), hasKey ? identity : null, identity, null, change.origin());
        if (step != null) {
            delete = step.remove(change, delete);
        }
        if (delete == null) {
            return null;
        }
        Row image = hasKey
                ? targetKey(requireNonNull(keys.current(delete)))
                : previous(requireNonNull(delete.before()), Op.DELETE);
        return new Change(Op.DELETE, targets.get(delete.table()), hasKey ? image : null, image, null, change.origin());
    }

    @Override
    public @Nullable Shape output(Shape source) {
        return step == null ? images.get(typedShapes.get(source)).output() : null;
    }

    @Override
    public Row key(Row key) {
        Row typed = requireNonNull(typed(key));
        return targetKey(step == null ? typed : step.key(deleteOf(rules.table(), typed)));
    }

    public boolean runsCode() {
        return step != null;
    }

    public static Change deleteOf(Table table, Row key) {
        return new Change(Op.DELETE, table, key, key, null, Change.Origin.UNKNOWN);
    }

    private Row targetKey(Row typed) {
        return keyImages.get(typed.shape()).inserted(typed);
    }

    @Override
    public boolean mayHideKey() {
        List<String> key = rules.table().key();
        if (key == null || step != null) {
            return rules.entity().changesColumns();
        }
        return keyImages.get(Shape.of(key, PlainEncoding.UNTYPED)).hasBindings();
    }
}
