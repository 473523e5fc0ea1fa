// Package explain turns the program's errors and outcomes into words for a player.
package explain

import (
	"errors"
	"io/fs"
	"runtime"
	"syscall"

	"bullpen/app/desktop"
	"bullpen/app/hub"
	"bullpen/app/internal/jsonfile"
	"bullpen/app/marks"
	"bullpen/app/meeting"
	solos "bullpen/app/solo"
	"bullpen/app/store"
	"bullpen/app/text"
	"bullpen/board"
	"bullpen/board/match"
	"bullpen/board/solo"
	"bullpen/net/duel"
	"bullpen/net/lan"
	"bullpen/net/lobby"
	"bullpen/net/mailbox"
	"bullpen/net/mesh"
	"bullpen/net/race"
	"bullpen/net/seats"
	"bullpen/net/tournament"
	"bullpen/net/wan"
)

// known has the words for each error. The first that matches is taken.
var known = []struct {
	err error
	id  text.ID
}{
	{board.ErrDigits, "error.digits"},
	{board.ErrDuelDigits, "error.duel_digits"},
	{board.ErrFormat, "error.format"},
	{board.ErrNotDigit, "error.not_digit"},
	{board.ErrRepeat, "error.repeat"},
	{race.ErrManySecrets, "error.many_secrets"},
	{marks.ErrNoPupils, "class.no_pupils"},
	{marks.ErrManyPupils, "class.many_pupils"},
	{store.ErrNameTaken, "class.name_taken"},
	{store.ErrClassRacing, "class.racing"},
	{store.ErrNoClass, "class.gone"},
	{match.ErrClock, "error.clock"},
	{match.ErrIncrement, "error.increment"},
	{match.ErrGrace, "error.grace"},
	{match.ErrReady, "error.picking"},
	{match.ErrPicking, "error.picking"},
	{duel.ErrNotDrawn, "error.picking"},
	{match.ErrTurn, "error.turn"},
	{match.ErrOver, "error.over"},
	{duel.ErrTooLong, "error.too_long"},
	{duel.ErrReceiptVersion, "error.receipt_version"},
	{store.ErrUnproven, "error.unproven"},
	{lobby.ErrBusy, "error.busy"},
	{lobby.ErrTaken, "error.taken"},
	{lobby.ErrNoAnswer, "error.no_answer"},
	{lobby.ErrLapsed, "error.lapsed"},
	{lobby.ErrUnavailable, "error.unavailable"},
	{lobby.ErrWithdrawn, "error.withdrawn"},
	{lobby.ErrTalkative, "error.talkative"},
	{meeting.ErrNamesakes, "error.namesakes"},
	{lan.ErrAddress, "error.address"},
	{lan.ErrUnreachable, "error.unreachable"},
	{lan.ErrSelf, "error.self"},
	{lan.ErrTwin, "error.twin"},
	{lan.ErrIncompatible, "error.incompatible"},
	{store.ErrInUse, "error.in_use"},
	{store.ErrDamaged, "error.damaged"},
	{store.ErrNewer, "error.newer"},
	{fs.ErrPermission, "error.permission"},
	{syscall.EROFS, "error.permission"},
	{fs.ErrNotExist, "error.missing"},
	{desktop.ErrNoDisplay, "error.no_display"},
	{desktop.ErrNoOpenGL, noOpenGL()},
	{solo.ErrBegun, "error.begun"},
	{solo.ErrNoLink, "error.no_link"},
	{solo.ErrDamagedLink, "error.damaged_link"},
	{solo.ErrNewerLink, "error.newer_link"},
	{solos.ErrNoDaily, "error.no_daily"},
	{solos.ErrNewDay, "error.new_day"},
	{solos.ErrNotPast, "error.not_past"},
	{store.ErrNotExport, "error.not_export"},
	{store.ErrNewerExport, "error.receipt_version"},
	{store.ErrBadValue, "error.bad_value"},
	{store.ErrBadGame, "error.bad_game"},
	{solos.ErrNoHints, "error.no_hints"},
	{diskFull(), "error.disk_full"},
	{jsonfile.ErrFileTooBig, "error.too_big"},
	{jsonfile.ErrZeroByte, "error.zero_byte"},
	{jsonfile.ErrValueTooBig, "error.value_too_big"},
	{store.ErrFuture, "error.future"},
	{store.ErrSound, "error.sound"},
	{store.ErrNotBackup, "error.not_backup"},
	{store.ErrBadBackup, "error.bad_backup"},
	{store.ErrBackupTooBig, "error.backup_too_big"},
	{store.ErrHoldsKey, "error.holds_key"},
	{store.ErrHoldsMore, "error.holds_more"},
	{store.ErrOverwritten, "error.overwritten"},
	{race.ErrRounds, "error.rounds"},
	{race.ErrPending, "race.pending"},
	{hub.ErrRacing, "error.racing"},
	{hub.ErrCompeting, "error.competing"},
	{tournament.ErrTitle, "cup.needs_title"},
	{tournament.ErrWait, "error.wait"},
	{hub.ErrGuestsDueling, "error.guests_dueling"},
	{hub.ErrChangingKey, "error.changing_key"},
	{wan.ErrNoInvitation, "error.no_link"},
	{wan.ErrDamaged, "unreached.damaged"},
	{wan.ErrOwn, "unreached.own"},
	{wan.ErrTaken, "unreached.taken"},
	{wan.ErrLapsed, "unreached.lapsed"},
	{wan.ErrImpostor, "unreached.impostor"},
	{wan.ErrNoRelay, "unreached.relay"},
	{wan.ErrNotWaiting, "unreached.not_waiting"},
	{wan.ErrClosedHome, "unreached.closed"},
	{wan.ErrOnlyIPv6, "unreached.ipv6"},
	{wan.ErrSilent, "unreached.silent"},
	{mailbox.ErrDown, "mailbox.down"},
	{mailbox.ErrRefused, "mailbox.refused"},
	{mailbox.ErrBusy, "mailbox.busy"},
	{mailbox.ErrSpent, "mailbox.spent"},
	{mailbox.ErrServerName, "mailbox.bad_name"},
	{wan.ErrNotPublic, "access.not_public"},
	{wan.ErrEndpoint, "access.bad_port"},
	{wan.ErrRelayName, "access.bad_relay"},
	{wan.ErrNoSuchHost, "access.no_such_host"},
	{store.ErrRelayKey, "error.relay_key"},
}

func noOpenGL() text.ID {
	if runtime.GOOS == "windows" {
		return "error.no_opengl_windows"
	}
	return "error.no_opengl"
}

func diskFull() error {
	if runtime.GOOS == "windows" {
		return syscall.Errno(112) // ERROR_DISK_FULL
	}
	return syscall.ENOSPC
}

// Error says what went wrong and, where it can, what to do.
func Error(t *text.Catalog, err error) string {
	if e, ok := errors.AsType[*store.Error](err); ok {
		return t.T("error.profile", text.With{"Path": e.Path, "Cause": Cause(t, e.Err)})
	}
	if e, ok := errors.AsType[*store.ImportError](err); ok {
		if e.Game == 0 {
			return t.T("import.bad_line", text.With{"Number": t.Number(e.Line)})
		}
		return t.T("import.bad_game", text.With{"Number": t.Number(e.Game), "Cause": Cause(t, e.Err)})
	}
	if e, ok := errors.AsType[*store.IncompleteError](err); ok {
		return incomplete(t, e)
	}
	if e, ok := errors.AsType[*fs.PathError](err); ok {
		return e.Path + ": " + Cause(t, e.Err)
	}
	if e, ok := errors.AsType[*lobby.DeclinedError](err); ok {
		return declined(t, e)
	}
	if errors.As(err, new(*mesh.ListenError)) {
		return t.T("error.listen", text.With{"Cause": err.Error()})
	}
	return Cause(t, err)
}

// Code says why a secret or guess was refused under some rules.
func Code(t *text.Catalog, rules board.Rules, err error) string {
	if errors.Is(err, board.ErrLength) {
		return t.N("error.length", rules.Digits)
	}
	return Error(t, err)
}

// Cause says what went wrong, without naming the file.
func Cause(t *text.Catalog, err error) string {
	if e, ok := errors.AsType[*duel.EventError](err); ok {
		return t.T("verify.bad_event", text.With{"Number": t.Number(e.Number)})
	}
	if e, ok := errors.AsType[*duel.ForkError](err); ok {
		id := [...]text.ID{match.Host: "verify.host_forked", match.Guest: "verify.guest_forked"}[e.By]
		return t.T(id, text.With{"ID": ShortID(store.GameID(e.Duel.String()))})
	}
	if refusal, ok := errors.AsType[seats.Refusal](err); ok {
		return t.Refusal(refusal)
	}
	for _, k := range known {
		if errors.Is(err, k.err) {
			return t.T(k.id)
		}
	}
	return err.Error()
}
