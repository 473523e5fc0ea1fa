package views

import (
	"cmp"

	"bullpen/app/explain"
	"bullpen/app/store"
	"bullpen/app/ui/internal/shell"
	"bullpen/app/ui/kit"
	"bullpen/app/ui/look"
	"bullpen/net/mailbox"
)

// MailboxTerms is the link to a server's terms. Only the public one's are known.
func MailboxTerms(s *shell.Shell, server mailbox.Server) kit.View {
	open := func() { s.Browse(mailbox.PublicTerms) }
	terms := kit.Button{ID: "mailbox-terms", Words: s.T.T("mailbox.terms"), Style: kit.Link, Press: open}
	return kit.When(server == mailbox.Public, terms)
}

// AskMailbox lets the player agree to a mailbox, for all their invitations. It calls agreed if they do.
func AskMailbox(s *shell.Shell, agreed func()) {
	var (
		field   *kit.Field
		refusal error
	)
	agree := func() {
		var server mailbox.Server
		if server, refusal = mailbox.ParseServer(field.Text()); refusal == nil {
			s.Dismiss()
			s.Set(func(set *store.Settings) { set.Mailbox = server })
			agreed()
		}
	}
	field = kit.NewField("mailbox-server", cmp.Or(s.Settings().Mailbox, mailbox.Public).Name(), agree).Focus().Live()
	body := func() kit.View {
		typed, _ := mailbox.ParseServer(field.Text())
		note := kit.Note(s.T.T("mailbox.hint"))
		if refusal != nil && typed == "" {
			note = kit.Note(explain.Error(s.T, refusal)).In(look.Danger)
		}
		sees := kit.Text{Words: explain.WhoSees(s.T, cmp.Or(typed, "…")), Font: kit.Detail}
		return kit.Column(6,
			field,
			kit.Sized(0, 54, kit.Align(0, 0, note)),
			kit.Sized(0, 110, kit.Align(0, 0, sees)),
			kit.Sized(0, 30, kit.Row(0, MailboxTerms(s, typed), kit.Spring)),
		)
	}
	s.Show(&shell.Dialog{
		Title: "mailbox.title", Body: body,
		Confirm: "mailbox.agree", Style: kit.Primary, Act: agree,
	})
}
