from tests.planted import themed_table
from tests.ui.app import checked, new_project, open_page, text, widget
from topiclab.workspace.export.exports import findings_of, methods_paragraph
from topiclab.workspace.fitted import current_study
from topiclab.workspace.steps.topics import ANALYSIS


def test_answers_are_saved_can_be_taken_back_and_set_k():
    project = new_project(themed_table(), sweep={"k_max": 6})
    project.study().get(ANALYSIS)
    app = open_page("number_of_topics", project)

    def again(button=None):
        if button:
            widget(app.button, button).click()
        app.session_state["sweep tab"] = "Help me choose"
        return text(checked(app.run()))

    assert "Question 1 of at most 10" in again()
    assert "Question 2" in again("Two subjects")
    assert "Question 1" in again("Back")
    for _ in range(10):
        if "Your answers give" in (said := again("One subject")):
            break
    k = project.record.settings.k
    assert f"Your answers give K = {k}." in said
    assert k == 4  # The questions were about halves of one theme.

    assert widget(app.number_input, "K").value == k

    study = current_study(project)
    said = methods_paragraph(study, findings_of(study))
    assert "We then read" in said
    again("Start again")
    again("Two subjects")
    study = current_study(project)
    assert methods_paragraph(study, findings_of(study)) == said


def test_an_encoders_folder_can_be_given_before_the_first_download(tmp_path):
    project = new_project(themed_table())
    app = open_page("number_of_topics", project)
    box = widget(app.text_input, "Encoder: a Hugging Face name or a folder")
    checked(box.set_value(f" {tmp_path} ").run())
    assert project.record.settings.bert.encoder == str(tmp_path)
