"""The pages that a learner starts from: first start, Today and the list of lessons."""

from glasshead_app.windows.home.first_start_page import FirstStartPage, ProfileDraft
from glasshead_app.windows.home.lessons_page import LessonsPage
from glasshead_app.windows.home.today_page import TodayPage, get_activity_title

__all__ = ["FirstStartPage", "LessonsPage", "ProfileDraft", "TodayPage", "get_activity_title"]
